//! Token buckets.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use parlour_api::{Code, Problem};

use crate::sync::locked;

const SWEEP_EVERY: Duration = Duration::from_secs(10);

#[derive(Clone, Copy)]
pub(crate) struct Rate {
    count: u32,
    period: (Duration, &'static str),
    burst: u32,
    what: &'static str,
}

impl Rate {
    pub(crate) const fn each_second(count: u32, burst: u32, what: &'static str) -> Self {
        Self { count, period: (Duration::from_secs(1), "second"), burst, what }
    }

    pub(crate) const fn each_minute(count: u32, burst: u32, what: &'static str) -> Self {
        Self { count, period: (Duration::from_mins(1), "minute"), burst, what }
    }
}

/// A bucket is just the moment at which it will be full again.
pub(crate) struct Bucket {
    full_at: Instant,
}

impl Bucket {
    pub(crate) fn full(now: Instant) -> Self {
        Self { full_at: now }
    }

    pub(crate) fn take(&mut self, rate: Rate, now: Instant) -> Result<(), Problem> {
        let Rate { count, period: (period, unit), burst, what } = rate;
        let cost = period / count;
        let full_at = self.full_at.max(now) + cost;
        if full_at - now > cost * burst {
            return Err(Code::Rate.because(format!(
                "too many {what}: the limit is {count} a {unit}, after the first {burst}"
            )));
        }
        self.full_at = full_at;
        Ok(())
    }
}

/// A bucket for each `K`. Full ones are forgotten.
pub(crate) struct Limiter<K> {
    rate: Rate,
    buckets: Mutex<(HashMap<K, Bucket>, Instant)>,
}

impl<K: Eq + Hash> Limiter<K> {
    pub(crate) fn new(rate: Rate) -> Self {
        Self { rate, buckets: Mutex::new((HashMap::new(), Instant::now())) }
    }

    pub(crate) fn take(&self, key: K) -> Result<(), Problem> {
        let now = Instant::now();
        let (buckets, swept) = &mut *locked(&self.buckets);
        if now - *swept > SWEEP_EVERY {
            buckets.retain(|_, bucket| bucket.full_at > now);
            *swept = now;
        }
        buckets.entry(key).or_insert(Bucket::full(now)).take(self.rate, now)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bucket_gives_its_burst_and_then_its_rate() {
        let (rate, start) = (Rate::each_second(2, 5, "tries"), Instant::now());
        let mut bucket = Bucket::full(start);
        let mut taken_at = |seconds| {
            let now = start + Duration::from_secs(seconds);
            (0..100).filter(|_| bucket.take(rate, now).is_ok()).count()
        };
        assert_eq!([taken_at(0), taken_at(1), taken_at(60)], [5, 2, 5]);
    }
}
