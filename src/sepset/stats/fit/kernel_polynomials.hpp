// Each cell of a district's kernel as a polynomial in its parameters (Evans and Richardson 2014).
//
// Let O be the members that are not at their first level in the cell x. By inclusion and exclusion,
//
//   q(x) = sum over C ⊇ O, and over y on C that agrees with x on O and has no first level,
//          of (-1)^|C - O| * the product over the heads H of C of P(H = y | tail = x).
//
// A set C splits into heads by taking out a head with the most nodes in it and its tail, again and
// again. All combinations of the parents share these polynomials, with other parameters.
//
// Cost: the product of 2k - 1 over the members terms, where a member has k levels.
#pragma once

#include "sepset/kernels/matrix.hpp"
#include "sepset/stats/fit/district.hpp"

namespace sepset {

class KernelPolynomials {
 public:
  KernelPolynomials(const District& district, const LevelCounts& levels);

  /// The parameters at which all cells are equally likely.
  const std::vector<double>& uniform() const { return uniform_; }
  /// Over all cells.
  std::size_t terms() const { return terms_.size() * combinations_; }

  /// The kernel, in the order of `District::layout`.
  std::vector<double> evaluate(const std::vector<double>& parameters) const;

  /// Of the sum of weights[x] * log q(x).
  std::vector<double> gradient(const std::vector<double>& parameters,
                               const std::vector<double>& kernel,
                               const std::vector<double>& weights) const;
  /// The lower triangle of minus its Hessian. The second derivatives of q count
  /// `bending` times: 1 is exact, and 0 makes the matrix positive definite.
  void curvature(const std::vector<double>& parameters, const std::vector<double>& kernel,
                 const std::vector<double>& weights, double bending, Matrix& lower) const;

 private:
  struct Term {
    std::uint32_t end;  // of its factors
    float sign;
  };

  // Calls visit(value, parameters) for each term of a cell.
  template <class Visit>
  void for_each_term(const std::vector<double>& parameters, std::size_t cell, Visit&& visit) const;

  std::size_t width_ = 0;         // the cells of one combination of the parents
  std::size_t combinations_ = 0;  // of the parents
  std::size_t slots_ = 0;         // the parameters that one combination uses
  std::vector<std::uint32_t> first_terms_ = {0};
  std::vector<Term> terms_;
  std::vector<std::uint16_t> factors_;     // slots
  std::vector<std::uint16_t> parameters_;  // by combination and slot
  std::vector<double> uniform_;
};

}  // namespace sepset
