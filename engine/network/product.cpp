#include "network/product.hpp"

#include <algorithm>
#include <array>
#include <cassert>

// Eigen's general product first repacks both sides, which costs more than it saves at a network's sizes.
// This one keeps a tile of results in registers, and reads both sides where they lie.

namespace deltaflow {
namespace {

template <class Scalar>
struct Job {
  Operand<Scalar> a, b;
  const Scalar* bias;
  Scalar* c;
};

/// Rows × Width results, starting at (row, column).
template <int Rows, int Width, class Scalar>
void tile(const Job<Scalar>& job, Index row, Index column) noexcept {
  using Lane = Eigen::Array<Scalar, Width, 1>;
  std::array<Lane, Rows> sums;
  for (Lane& sum : sums) sum = job.bias ? Lane(Lane::Map(job.bias + column)) : Lane(Lane::Zero());

  const Scalar* a = job.a.data + row * job.a.rowStride;
  const Scalar* b = job.b.data + column;
  for (Index k = 0; k < job.a.columns; ++k, a += job.a.columnStride, b += job.b.rowStride) {
    const Lane right = Lane::Map(b);
    for (int r = 0; r < Rows; ++r) sums[r] += a[r * job.a.rowStride] * right;
  }
  for (int r = 0; r < Rows; ++r) Lane::Map(job.c + (row + r) * job.b.columns + column) = sums[r];
}

template <int Width, class Scalar>
void tiles(const Job<Scalar>& job) noexcept {
  if constexpr (Width > 1) {
    if (job.b.columns < Width) return tiles<Width / 2>(job);
  }
  // The last tile overlaps its neighbour instead of being narrower. Both compute the same bits.
  const Index lastColumn = job.b.columns - Width;
  for (Index next = 0; next < job.b.columns; next += Width) {
    const Index column = std::min(next, lastColumn);
    Index row = 0;
    for (; row + 4 <= job.a.rows; row += 4) tile<4, Width>(job, row, column);
    for (; row < job.a.rows; ++row) tile<1, Width>(job, row, column);
  }
}

/// For a single row or column of results, when the rows of a and the columns of b are contiguous.
template <class Scalar>
void dotProducts(const Job<Scalar>& job) noexcept {
  using Lane = Eigen::Array<Scalar, 4, 1>;
  const Index depth = job.a.columns;
  for (Index row = 0; row < job.a.rows; ++row) {
    for (Index column = 0; column < job.b.columns; ++column) {
      const Scalar* a = job.a.data + row * job.a.rowStride;
      const Scalar* b = job.b.data + column * job.b.columnStride;
      Lane sums = Lane::Zero();
      Index k = 0;
      for (; k + 4 <= depth; k += 4) sums += Lane::Map(a + k) * Lane::Map(b + k);
      Scalar sum = sums.sum();
      for (; k < depth; ++k) sum += a[k] * b[k];
      job.c[row * job.b.columns + column] = job.bias ? sum + job.bias[column] : sum;
    }
  }
}

template <class Scalar>
Operand<Scalar> flipped(Operand<Scalar> side) noexcept {
  std::swap(side.rows, side.columns);
  std::swap(side.rowStride, side.columnStride);
  return side;
}

template <class Scalar>
void run(Job<Scalar> job, Buffer<Scalar>& transposed) noexcept {
  assert(job.a.columns == job.b.rows);
  const bool vector = job.a.rows == 1 || job.b.columns == 1;
  if (vector && job.a.columns > 1 && job.a.columnStride == 1 && job.b.rowStride == 1) return dotProducts(job);

  // A column of results is also a row: cᵀ = bᵀ aᵀ.
  if (job.b.columns == 1 && job.a.rowStride == 1 && !job.bias) job = {flipped(job.b), flipped(job.a), nullptr, job.c};

  if (job.b.columnStride != 1 && job.b.columns > 1) {
    assert(std::ssize(transposed) >= job.b.rows * job.b.columns);
    View<Scalar> copy(transposed.data(), job.b.rows, job.b.columns);
    copy = ConstView<Scalar>(job.b.data, job.b.columns, job.b.rows).transpose();
    job.b = copy;
  }
  tiles<2 * lanes>(job);
}

}  // namespace

template <class Scalar>
void Product<Scalar>::reserve(Index values) {
  transposed.resize(values);
}

template <class Scalar>
void Product<Scalar>::operator()(const Operand<Scalar>& a, const Operand<Scalar>& b, View<Scalar>& c) noexcept {
  run<Scalar>({a, b, nullptr, c.data()}, transposed);
}

template <class Scalar>
void Product<Scalar>::operator()(const Operand<Scalar>& a, const Operand<Scalar>& b, const View<Scalar>& bias,
                                 View<Scalar>& c) noexcept {
  run<Scalar>({a, b, bias.data(), c.data()}, transposed);
}

template <class Scalar>
void sumColumns(const View<Scalar>& matrix, View<Scalar>& sums) noexcept {
  // The product of a row of ones and the matrix.
  const Scalar one = 1;
  Operand<Scalar> ones = ConstView<Scalar>(&one, 1, 1);
  ones.columns = matrix.rows();
  ones.columnStride = 0;
  tiles<2 * lanes>(Job<Scalar>{ones, matrix, nullptr, sums.data()});
}

template class Product<float>;
template class Product<double>;
template void sumColumns(const View<float>&, View<float>&) noexcept;
template void sumColumns(const View<double>&, View<double>&) noexcept;

}  // namespace deltaflow
