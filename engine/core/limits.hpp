#pragma once

#include <cstdint>

/// What fits in a browser tab. Input past a limit is refused by name.
namespace deltaflow::limits {

inline constexpr std::int64_t rows = 5'000'000;
inline constexpr std::int64_t columns = 5'000;
inline constexpr std::int64_t encodedValues = 100'000'000;
inline constexpr std::int64_t layers = 32;
inline constexpr std::int64_t parameters = 10'000'000;
/// Rows in a batch × units in all layers: each of them keeps its z, a and δ.
inline constexpr std::int64_t batchValues = 50'000'000;
/// Rows in a batch × inputs and units, for a step that is walked through.
inline constexpr std::int64_t tracedValues = 4'000'000;
/// For a student's file: its parameters, and its rows × inputs and units.
inline constexpr std::int64_t checkedValues = 2'000'000;
/// And its rows × parameters.
inline constexpr std::int64_t checkedProducts = 100'000'000;

}  // namespace deltaflow::limits
