//! The mean of a measurement, for the tools that compare opponents.

use std::fmt;

/// Two or more independent measurements. It displays as their mean and its 95% error bar.
#[derive(Clone, Copy, Debug, Default)]
pub struct Sample {
    count: f64,
    sum: f64,
    squares: f64,
}

impl Sample {
    /// Adds a measurement.
    pub fn add(&mut self, value: f64) {
        *self =
            Self { count: self.count + 1.0, sum: self.sum + value, squares: self.squares + value * value };
    }
}

impl fmt::Display for Sample {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mean = self.sum / self.count;
        let variance = (self.squares - self.sum * mean).max(0.0) / (self.count - 1.0);
        write!(f, "{mean:.1} ± {:.1}", 1.96 * (variance / self.count).sqrt())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_bar_is_about_two_standard_errors() {
        let mut sample = Sample::default();
        sample.add(10.0);
        sample.add(30.0);
        assert_eq!(sample.to_string(), "20.0 ± 19.6");
    }
}
