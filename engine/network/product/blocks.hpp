#pragma once

#include <type_traits>

#include "network/product/copy.hpp"
#include "network/product/zeros.hpp"

// A large b does not fit in the nearest cache. So a panel of it is copied into a buffer that does,
// and many rows of a use it before the next panel comes.

namespace deltaflow::product {

inline constexpr Index blockRows = 256;
/// A panel is `rowWidth` wide and this deep: 32 KB.
inline constexpr Index blockDepth = 32'768 / sizeof(float) / rowWidth<float>;

struct Plan {
  /// Leave out the zeros of a.
  bool sparse = false;
  /// c is to hold the transpose of a b. There is no `start` then.
  bool transposed = false;
};

template <class Scalar>
[[gnu::noinline]] void blocks(const Product<Scalar>& p, Plan plan) noexcept {
  constexpr Index width = rowWidth<Scalar>;
  // Gradient checks and least squares, which work in double, have no zeros to speak of.
  constexpr bool trains = std::is_same_v<Scalar, float>;
  alignas(64) std::array<Scalar, blockDepth * width> panel;
  alignas(64) std::array<Scalar, trains ? blockRows * blockDepth : 0> rowsOfA;
  alignas(64) std::array<Scalar, trains ? blockRows * width : 0> results;
  std::array<Mask, blockRows * blockDepth / maskSize> masks;

  for (Index row = 0; row < p.a.rows; row += blockRows) {
    const Index rows = std::min(blockRows, p.a.rows - row);
    for (Index k = 0; k < p.a.columns; k += blockDepth) {
      const Index depth = std::min(blockDepth, p.a.columns - k);
      Operand<Scalar> a = p.a.block(row, k, rows, depth);
      if constexpr (trains) {
        if (plan.sparse && a.columnStride != 1) a = copy(a, rowsOfA.data(), depth);
        if (plan.sparse) findNonZeros(a, masks.data());
      }

      for (Index column = 0; column < p.b.columns; column += width) {
        const Index columns = std::min(width, p.b.columns - column);
        Product<Scalar> part{a, copy(p.b.block(k, column, depth, columns), panel.data(), width), results.data(), width};
        Scalar* const place = p.c + (plan.transposed ? column * p.cStride + row : row * p.cStride + column);
        if (!plan.transposed) part.c = place, part.cStride = p.cStride;

        // Deeper panels add to what the earlier ones left.
        if (k > 0) part.start = part.c, part.startStride = part.cStride;
        if (k > 0 && plan.transposed) copy<Scalar>({place, rows, columns, 1, p.cStride}, part.c, width);
        if (k == 0 && p.start != nullptr) part.start = p.start + column;

        if constexpr (trains) {
          if (plan.sparse && canSkipZeros(part.b))
            skipZeros(part, masks.data());
          else
            tiles(part);
        } else {
          tiles(part);
        }
        if (plan.transposed) copy<Scalar>({part.c, columns, rows, 1, width}, place, p.cStride);
      }
    }
  }
}

}  // namespace deltaflow::product
