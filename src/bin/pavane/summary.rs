//! Sums up a run in constant memory: counts by status, the spread of times, the slowest puzzles.

use std::io::{IsTerminal, stderr};
use std::num::NonZeroUsize;
use std::time::Duration;

use indicatif::HumanCount;

use crate::exit::{self, Exit};
use crate::input::Place;
use crate::output::{Time, counted, printable};
use crate::pipeline::Verdict;

const SLOWEST_SHOWN: usize = 3;
const MOST_REMARKS: usize = 100;

pub struct Summary<'a> {
    names: &'a [String],
    statuses: Vec<(&'static str, u64)>,
    times: Histogram,
    /// Slowest first.
    slowest: Vec<(Duration, Place)>,
    remarks: usize,
    exit: Exit,
}

impl<'a> Summary<'a> {
    /// `names` are those of the inputs.
    pub fn new(names: &'a [String]) -> Self {
        let (statuses, slowest) = (Vec::new(), Vec::new());
        Self { names, statuses, times: Histogram::new(), slowest, remarks: 0, exit: Exit::Success }
    }

    pub fn exit(&self) -> Exit {
        self.exit
    }

    #[inline(always)]
    pub fn add(&mut self, place: Place, Verdict { status, exit, time }: Verdict) {
        self.exit = self.exit.max(exit);
        if exit == Exit::Interrupted {
            return;
        }
        match self
            .statuses
            .iter_mut()
            .find(|(name, _)| std::ptr::eq(*name, status) || *name == status)
        {
            Some((_, count)) => *count += 1,
            None => self.statuses.push((status, 1)),
        }
        let Some(time) = time else { return };
        self.times.add(time);
        if self.slowest.get(SLOWEST_SHOWN - 1).is_none_or(|&(least, _)| time > least) {
            let rank = self.slowest.partition_point(|&(other, _)| other >= time);
            self.slowest.insert(rank, (time, place));
            self.slowest.truncate(SLOWEST_SHOWN);
        }
    }

    /// Prints a remark about a record, unless there have been too many to read.
    pub fn remark(&mut self, Place { input, line }: Place, remark: &str) {
        self.remarks += 1;
        if self.remarks <= MOST_REMARKS {
            exit::warn(format_args!("{}: line {line}: {remark}", self.names[input as usize]));
        } else if self.remarks == MOST_REMARKS + 1 {
            exit::warn("there are more such remarks; --format text, csv or jsonl has them all");
        }
    }

    pub fn report(&self, elapsed: Duration, threads: NonZeroUsize) -> String {
        let total: u64 = self.statuses.iter().map(|&(_, count)| count).sum();
        let statuses = self.statuses.iter().map(|&(name, n)| format!("{} {name}", HumanCount(n)));
        let mut lines = vec![format!(
            "{}{} in {} on {}, {} a second: {}",
            if self.exit == Exit::Interrupted { "Interrupted after " } else { "" },
            counted(total, "puzzle"),
            Time(elapsed),
            counted(threads.get() as u64, "thread"),
            HumanCount((total as f64 / elapsed.as_secs_f64()) as u64),
            statuses.collect::<Vec<_>>().join(", "),
        )];
        if let Some(&(most, _)) = self.slowest.first() {
            let [median, high] = [0.5, 0.99].map(|part| Time(self.times.quantile(part).min(most)));
            let most = Time(most);
            lines.push(format!(
                "Time each: median {median}, 99th percentile {high}, maximum {most}"
            ));
            let slowest = self.slowest.iter().map(|&(time, place)| self.describe(place, time));
            lines.push(format!("Slowest: {}", slowest.collect::<Vec<_>>().join(", ")));
            if stderr().is_terminal() {
                lines.extend(self.times.bars());
            }
        }
        lines.join("\n")
    }

    fn describe(&self, Place { input, line }: Place, time: Duration) -> String {
        match self.names {
            [_] => format!("line {line} ({})", Time(time)),
            names => format!("{} line {line} ({})", printable(&names[input as usize]), Time(time)),
        }
    }
}

/// Counts of times in buckets that are under 1% wide: the top bits of the nanoseconds as a float.
struct Histogram(Vec<u64>);

impl Histogram {
    const PER_DOUBLING: usize = 128;
    const DROPPED_BITS: u32 = f32::MANTISSA_DIGITS - 1 - Self::PER_DOUBLING.ilog2();
    const ONE: u32 = 1f32.to_bits();
    const MOST_BARS: usize = 8;
    const LONGEST_BAR: u64 = 40;

    fn new() -> Self {
        Self(Vec::new())
    }

    #[inline]
    fn add(&mut self, time: Duration) {
        let nanos = (time.as_nanos() as u64).max(1) as f32;
        let bucket = ((nanos.to_bits() - Self::ONE) >> Self::DROPPED_BITS) as usize;
        if bucket >= self.0.len() {
            self.0.resize(bucket + 1, 0);
        }
        self.0[bucket] += 1;
    }

    fn start_of(bucket: usize) -> Duration {
        let nanos = f32::from_bits(Self::ONE + ((bucket as u32) << Self::DROPPED_BITS));
        Duration::from_nanos(nanos as u64)
    }

    fn quantile(&self, part: f64) -> Duration {
        let mut wanted = (self.0.iter().sum::<u64>() as f64 * part).ceil() as u64;
        let below = self.0.iter().take_while(|&&count| {
            wanted = wanted.saturating_sub(count);
            wanted > 0
        });
        Self::start_of(below.count())
    }

    fn bars(&self) -> Vec<String> {
        let first = self.0.iter().take_while(|&&count| count == 0).count();
        let width = (self.0.len() - first).div_ceil(Self::MOST_BARS);
        let counts: Vec<u64> = self.0[first..].chunks(width).map(|c| c.iter().sum()).collect();
        let most = counts.iter().copied().max().unwrap_or(1);
        let bar = |(row, &count): (usize, &u64)| {
            let bar = "█".repeat((count * Self::LONGEST_BAR).div_ceil(most) as usize);
            let start = Time(Self::start_of(first + row * width));
            format!("  from {start:>7} {bar} {}", HumanCount(count))
        };
        counts.iter().enumerate().map(bar).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quantiles_are_within_one_percent() {
        let mut times = Histogram::new();
        (1..=1000).for_each(|micros| times.add(Duration::from_micros(micros)));
        for (part, micros) in [(0.5, 500.0), (0.99, 990.0), (1.0, 1000.0)] {
            let ratio = times.quantile(part).as_secs_f64() * 1e6 / micros;
            assert!((0.99..=1.0).contains(&ratio), "{part}: {ratio}");
        }
    }
}
