#pragma once

#include "network/matrix.hpp"

namespace deltaflow {

/// One side of a product: a matrix or its transpose, without a copy.
template <class Scalar>
struct Operand {
  const Scalar* data;
  Index rows, columns;
  Index rowStride, columnStride;

  template <class Expression>
  Operand(const Expression& matrix) noexcept
      : data(matrix.data()),
        rows(matrix.rows()),
        columns(matrix.cols()),
        rowStride(matrix.rowStride()),
        columnStride(matrix.colStride()) {}
};

/// The one matrix product, behind forward, backward and prediction.
template <class Scalar>
class Product {
public:
  /// Makes room to transpose a right-hand side of this many values.
  void reserve(Index values);

  /// c = a b
  void operator()(const Operand<Scalar>& a, const Operand<Scalar>& b, View<Scalar>& c) noexcept;

  /// c = a b + bias, where bias is one row
  void operator()(const Operand<Scalar>& a, const Operand<Scalar>& b, const View<Scalar>& bias,
                  View<Scalar>& c) noexcept;

private:
  Buffer<Scalar> transposed;
};

/// sums = the sum of each column, as one row
template <class Scalar>
void sumColumns(const View<Scalar>& matrix, View<Scalar>& sums) noexcept;

}  // namespace deltaflow
