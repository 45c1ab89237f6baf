//! Costs as exact decimal numbers.

use std::cmp::Ordering;
use std::fmt::{self, Debug, Display};
use std::iter::Sum;
use std::ops::{Add, Neg};
use std::str::FromStr;

use serde::de::{self, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// An exact decimal number, of either sign. It is made from any integer, or parsed.
///
/// ```
/// use pavane::cover::Cost;
///
/// let total = "0.1".parse::<Cost>()? + "2e-1".parse()?;
/// assert_eq!(total.to_string(), "0.3");
/// assert!(-total < 0 && Cost::new(250, 2) == Cost::try_from(2.5)?);
/// # Ok::<(), pavane::cover::CostError>(())
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Cost {
    /// # Invariant
    /// No multiple of 10, unless `decimals` is 0. So equal costs have equal fields.
    units: i128,
    decimals: u32,
}

/// Why a value is no [`Cost`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message is its variant's documentation")]
pub enum CostError {
    #[error("a cost is a number such as 25, -2.5 or 1e6")]
    NotANumber,
    #[error("an option must cost less than 2^64, and more than -2^64")]
    TooLarge,
    #[error(
        "costs are exact, and written to the same decimal places they may have at most {} digits; \
         round them",
        Cost::MAX_DIGITS
    )]
    TooPrecise,
}

impl Cost {
    /// No cost at all.
    pub const ZERO: Self = Self { units: 0, decimals: 0 };
    /// The most decimal places of a cost, and the most digits of a problem's costs when all are
    /// written to the same places. So a total stays a hundred times below the limit of `i128`.
    pub const MAX_DIGITS: u32 = 28;

    /// `units` times 10 to the power of minus `decimals`.
    ///
    /// # Panics
    ///
    /// If `decimals` is above [`MAX_DIGITS`](Self::MAX_DIGITS).
    #[inline]
    pub fn new(mut units: i128, mut decimals: u32) -> Self {
        assert!(decimals <= Self::MAX_DIGITS, "a cost has too many decimal places");
        while decimals > 0 && units % 10 == 0 {
            (units, decimals) = (units / 10, decimals - 1);
        }
        Self { units, decimals }
    }

    /// The fewest decimal places in which the cost can be written.
    #[inline]
    pub fn decimals(self) -> u32 {
        self.decimals
    }

    /// The cost times 10 to the power of `decimals`, if that is whole and fits.
    #[inline]
    pub fn scaled(self, decimals: u32) -> Option<i128> {
        match decimals.checked_sub(self.decimals)? {
            0 => Some(self.units),
            more => self.units.checked_mul(10i128.checked_pow(more)?),
        }
    }

    /// The sum, unless it has more than about 38 digits.
    #[inline]
    pub fn checked_add(self, other: Self) -> Option<Self> {
        let decimals = self.decimals.max(other.decimals);
        Some(Self::new(self.scaled(decimals)?.checked_add(other.scaled(decimals)?)?, decimals))
    }

    /// The nearest `f64`.
    pub fn to_f64(self) -> f64 {
        self.to_string().parse().expect("a decimal number is a float")
    }

    /// Parses `25`, `-2.5`, `.5` or `1E+6`.
    pub(super) fn from_ascii(text: &[u8]) -> Result<Self, CostError> {
        if (1..=18).contains(&text.len()) && text.iter().all(u8::is_ascii_digit) {
            let append = |units: u64, digit: &u8| units * 10 + u64::from(digit - b'0');
            return Ok(text.iter().fold(0, append).into());
        }
        let (mantissa, exponent) = match text.iter().position(|byte| matches!(byte, b'e' | b'E')) {
            None => (text, 0),
            Some(at) => {
                let exponent = String::from_utf8_lossy(&text[at + 1..]).parse::<i32>();
                (&text[..at], i64::from(exponent.or(Err(CostError::NotANumber))?))
            }
        };
        let (sign, digits) = match mantissa {
            [b'-', digits @ ..] => (-1, digits),
            [b'+', digits @ ..] | digits => (1, digits),
        };
        let mut parts = digits.splitn(2, |&byte| byte == b'.');
        let (whole, fraction) = (parts.next().unwrap_or(&[]), parts.next().unwrap_or(&[]));
        let digits = whole.iter().chain(fraction);
        if whole.len() + fraction.len() == 0 || !digits.clone().all(u8::is_ascii_digit) {
            return Err(CostError::NotANumber);
        }

        let zeros = digits.clone().rev().take_while(|&&digit| digit == b'0').count();
        let length = whole.len() + fraction.len() - zeros;
        let power = exponent + zeros as i64 - fraction.len() as i64;
        let too_long = if power < 0 { CostError::TooPrecise } else { CostError::TooLarge };
        let append = |units: i128, digit: &u8| {
            (units < i128::MAX / 10).then(|| units * 10 + i128::from(digit - b'0'))
        };
        let units = sign * digits.take(length).try_fold(0, append).ok_or(too_long)?;
        let places = u32::try_from(power.unsigned_abs()).unwrap_or(u32::MAX);
        match power {
            _ if units == 0 => Ok(Self::ZERO),
            0.. => Self::new(units, 0).scaled(places).map(Self::from).ok_or(too_long),
            _ if places <= Self::MAX_DIGITS => Ok(Self { units, decimals: places }),
            _ => Err(too_long),
        }
    }

    /// The whole part, rounded down, and the rest in the smallest units.
    fn parts(self) -> (i128, i128) {
        let one = 10i128.pow(self.decimals);
        let rest = self.units.rem_euclid(one) * 10i128.pow(Self::MAX_DIGITS - self.decimals);
        (self.units.div_euclid(one), rest)
    }
}

impl FromStr for Cost {
    type Err = CostError;

    fn from_str(text: &str) -> Result<Self, CostError> {
        Self::from_ascii(text.as_bytes())
    }
}

impl TryFrom<f64> for Cost {
    type Error = CostError;

    /// The shortest decimal that rounds to `value`, so that 0.1 is one tenth.
    fn try_from(value: f64) -> Result<Self, CostError> {
        format!("{value:e}").parse()
    }
}

impl Display for Cost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let places = self.decimals as usize;
        if places == 0 {
            return Display::fmt(&self.units, f);
        }
        let mut digits = format!("{:01$}", self.units.unsigned_abs(), places + 1);
        digits.insert(digits.len() - places, '.');
        f.pad_integral(self.units >= 0, "", &digits)
    }
}

impl Debug for Cost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Display::fmt(self, f)
    }
}

impl Ord for Cost {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        match self.decimals == other.decimals {
            true => self.units.cmp(&other.units),
            false => self.parts().cmp(&other.parts()),
        }
    }
}

impl PartialOrd for Cost {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Add for Cost {
    type Output = Self;

    /// Panics on overflow, which the costs of one problem's options cannot reach.
    fn add(self, other: Self) -> Self {
        self.checked_add(other).expect("a sum of costs has too many digits")
    }
}

impl Neg for Cost {
    type Output = Self;

    fn neg(self) -> Self {
        Self { units: -self.units, ..self }
    }
}

impl Sum for Cost {
    fn sum<I: Iterator<Item = Self>>(costs: I) -> Self {
        costs.fold(Self::ZERO, Add::add)
    }
}

macro_rules! from_integers {
    ($($integer:ty),*) => {$(
        impl From<$integer> for Cost {
            #[inline]
            fn from(units: $integer) -> Self {
                Self { units: units as i128, decimals: 0 }
            }
        }
    )*};
}

macro_rules! compare_with_integers {
    ($($integer:ty),*) => {$(
        impl PartialEq<$integer> for Cost {
            fn eq(&self, other: &$integer) -> bool {
                self.partial_cmp(other) == Some(Ordering::Equal)
            }
        }

        impl PartialOrd<$integer> for Cost {
            fn partial_cmp(&self, other: &$integer) -> Option<Ordering> {
                let other = i128::try_from(*other).ok().map(Self::from);
                Some(other.map_or(Ordering::Less, |other| self.cmp(&other)))
            }
        }
    )*};
}

from_integers!(u8, u16, u32, u64, usize, i8, i16, i32, i64, i128);
compare_with_integers!(u32, u64, u128, i32, i64, i128);

impl Serialize for Cost {
    /// A number if a reader that uses doubles gets all its digits back, and otherwise a string.
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let size = self.units.unsigned_abs();
        match self.decimals {
            _ if !serializer.is_human_readable() => serializer.collect_str(self),
            0 if size < 1 << f64::MANTISSA_DIGITS => serializer.serialize_i64(self.units as i64),
            1..=f64::DIGITS if size < 10u128.pow(f64::DIGITS) => {
                serializer.serialize_f64(self.to_f64())
            }
            _ => serializer.collect_str(self),
        }
    }
}

impl<'de> Deserialize<'de> for Cost {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match deserializer.is_human_readable() {
            true => deserializer.deserialize_any(CostVisitor),
            false => deserializer.deserialize_str(CostVisitor),
        }
    }
}

struct CostVisitor;

impl Visitor<'_> for CostVisitor {
    type Value = Cost;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a number, or a string that spells one")
    }

    fn visit_u64<E: de::Error>(self, value: u64) -> Result<Cost, E> {
        Ok(value.into())
    }

    fn visit_i64<E: de::Error>(self, value: i64) -> Result<Cost, E> {
        Ok(value.into())
    }

    fn visit_f64<E: de::Error>(self, value: f64) -> Result<Cost, E> {
        value.try_into().map_err(E::custom)
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Cost, E> {
        text.parse().map_err(E::custom)
    }
}

/// The costs of a problem, as whole numbers of one small unit.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Costs {
    /// The unit is 10 to the power of minus this.
    pub decimals: u32,
    /// By option. It ends at the last that is not 0, so a problem without costs stores none.
    pub scaled: Vec<i128>,
    /// What every solution costs besides its options.
    pub base: i128,
    /// No cost above is further from 0.
    largest: u128,
}

impl Costs {
    /// `cost` in the common unit, which it makes finer if need be. An error changes nothing.
    pub fn admit(&mut self, cost: Cost) -> Result<i128, CostError> {
        if cost.units.unsigned_abs() >> u64::BITS >= 10u128.pow(cost.decimals) {
            return Err(CostError::TooLarge);
        }
        let decimals = self.decimals.max(cost.decimals);
        let factor = 10i128.pow(decimals - self.decimals);
        let scaled = cost.scaled(decimals).ok_or(CostError::TooPrecise)?;
        let largest = self.largest.saturating_mul(factor as u128).max(scaled.unsigned_abs());
        if largest >= const { 10u128.pow(Cost::MAX_DIGITS) } {
            return Err(CostError::TooPrecise);
        }
        if factor > 1 {
            self.scaled.iter_mut().chain([&mut self.base]).for_each(|units| *units *= factor);
        }
        (self.decimals, self.largest) = (decimals, largest);
        Ok(scaled)
    }
}
