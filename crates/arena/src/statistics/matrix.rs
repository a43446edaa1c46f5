//! The little linear algebra that a fit needs.

/// A symmetric matrix with a row for each player.
#[derive(Clone)]
pub(super) struct Matrix(Vec<Vec<f64>>);

impl Matrix {
    pub(super) fn zero(size: usize) -> Self {
        Self(vec![vec![0.0; size]; size])
    }

    /// Adds `entry(i, j)` where the `i`-th and `j`-th of `players` meet.
    pub(super) fn add(&mut self, players: &[usize], entry: impl Fn(usize, usize) -> f64) {
        for (i, &row) in players.iter().enumerate() {
            for (j, &column) in players.iter().enumerate() {
                self.0[row][column] += entry(i, j);
            }
        }
    }

    pub(super) fn rows(&self) -> impl Iterator<Item = &[f64]> {
        self.0.iter().map(Vec::as_slice)
    }

    pub(super) fn times(&self, vector: &[f64]) -> Vec<f64> {
        self.rows().map(|row| dot(row, vector)).collect()
    }

    /// The vector's square under this matrix.
    pub(super) fn square(&self, vector: &[f64]) -> f64 {
        dot(vector, &self.times(vector))
    }

    /// The inverse on vectors that add up to 0, for a matrix whose rows do: results tell only differences.
    pub(super) fn centred_inverse(&self) -> Self {
        let size = self.0.len();
        // A constant in every entry makes the matrix positive definite, so Gauss-Jordan needs no pivoting.
        let mut rows: Vec<Vec<_>> =
            self.rows().map(|row| row.iter().map(|entry| entry + 1.0).collect()).collect();
        for k in 0..size {
            let mut pivot_row = std::mem::take(&mut rows[k]);
            let pivot = std::mem::replace(&mut pivot_row[k], 1.0);
            for entry in &mut pivot_row {
                *entry /= pivot;
            }
            for row in rows.iter_mut().filter(|row| !row.is_empty()) {
                let factor = std::mem::take(&mut row[k]);
                row.iter_mut().zip(&pivot_row).for_each(|(entry, above)| *entry -= factor * above);
            }
            rows[k] = pivot_row;
        }
        rows.iter_mut().flatten().for_each(|entry| *entry -= 1.0 / (size * size) as f64);
        Self(rows)
    }
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}
