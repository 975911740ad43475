//! The little linear algebra that ratings need.

pub(crate) type Matrix = Vec<Vec<f64>>;

pub(crate) fn diagonal(size: usize, value: f64) -> Matrix {
    (0..size).map(|row| (0..size).map(|at| if at == row { value } else { 0.0 }).collect()).collect()
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

/// `a` times the transpose of `b`.
pub(crate) fn times_transposed(a: &Matrix, b: &Matrix) -> Matrix {
    a.iter().map(|row| b.iter().map(|column| dot(row, column)).collect()).collect()
}

/// The Cholesky factor of a symmetric, positive definite matrix.
pub(crate) struct Cholesky(Matrix);

impl Cholesky {
    pub(crate) fn new(mut matrix: Matrix) -> Self {
        for row in 0..matrix.len() {
            for at in 0..=row {
                let rest = matrix[row][at] - dot(&matrix[row][..at], &matrix[at][..at]);
                matrix[row][at] = if at == row { rest.sqrt() } else { rest / matrix[at][at] };
            }
        }
        Self(matrix)
    }

    /// The vector that the matrix turns into `values`.
    pub(crate) fn solve(&self, mut values: Vec<f64>) -> Vec<f64> {
        for (at, row) in self.0.iter().enumerate() {
            values[at] = (values[at] - dot(&row[..at], &values[..at])) / row[at];
        }
        for (at, row) in self.0.iter().enumerate().rev() {
            values[at] /= row[at];
            let solved = values[at];
            values[..at].iter_mut().zip(row).for_each(|(value, factor)| *value -= factor * solved);
        }
        values
    }
}
