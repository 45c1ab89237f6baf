//! The rating scale: its numbers, its levels and the names of its techniques.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use serde::{Serialize, Serializer};

/// A difficulty on Sudoku Explainer's scale, in tenths. It serializes as a number, such as `7.2`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rating(u8);

impl Rating {
    /// A rating above that of any step.
    pub const MAX: Self = Self(u8::MAX);

    /// The rating `tenths / 10`.
    pub const fn from_tenths(tenths: u8) -> Self {
        Self(tenths)
    }

    /// The inverse of [`from_tenths`](Self::from_tenths).
    pub const fn tenths(self) -> u8 {
        self.0
    }

    /// The band that the rating lies in.
    pub fn level(self) -> Level {
        let holds = |level: &Level| level.ratings().is_some_and(|band| band.contains(&self));
        Level::ALL.into_iter().find(holds).expect("the bands cover every rating")
    }

    pub(super) const fn plus(self, tenths: usize) -> Self {
        Self(self.0 + tenths as u8)
    }
}

impl From<Rating> for f64 {
    fn from(rating: Rating) -> Self {
        Self::from(rating.0) / 10.0
    }
}

impl fmt::Display for Rating {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}.{}", self.0 / 10, self.0 % 10))
    }
}

/// Some text is not a [`Rating`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a rating: write a number with at most one decimal, such as 4.5")]
pub struct ParseRatingError(String);

impl FromStr for Rating {
    type Err = ParseRatingError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let number = text.parse::<f64>().ok();
        let nearest = number.map(|number| Self((number * 10.0).round() as u8));
        nearest
            .filter(|&rating| Some(rating.into()) == number)
            .ok_or_else(|| ParseRatingError(text.to_owned()))
    }
}

impl Serialize for Rating {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_f64((*self).into())
    }
}

/// A band of ratings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Level {
    /// Under 1.5.
    Easy,
    /// From 1.5, and under 2.5.
    Medium,
    /// From 2.5, and under 5.0.
    Hard,
    /// From 5.0.
    Diabolical,
    /// Beyond every technique of the scale, and so without a rating.
    Extreme,
}

impl Level {
    /// Every level, easiest first.
    pub const ALL: [Self; 5] =
        [Self::Easy, Self::Medium, Self::Hard, Self::Diabolical, Self::Extreme];

    /// The word that the command line prints.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
            Self::Diabolical => "diabolical",
            Self::Extreme => "extreme",
        }
    }

    /// The ratings in the band. [`Level::Extreme`] has none.
    pub const fn ratings(self) -> Option<RangeInclusive<Rating>> {
        match self {
            Self::Easy => Some(Rating(0)..=Rating(14)),
            Self::Medium => Some(Rating(15)..=Rating(24)),
            Self::Hard => Some(Rating(25)..=Rating(49)),
            Self::Diabolical => Some(Rating(50)..=Rating::MAX),
            Self::Extreme => None,
        }
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Some text is not a [`Level`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a level: choose easy, medium, hard, diabolical or extreme")]
pub struct ParseLevelError(String);

impl FromStr for Level {
    type Err = ParseLevelError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let level = Self::ALL.into_iter().find(|level| level.name().eq_ignore_ascii_case(text));
        level.ok_or_else(|| ParseLevelError(text.to_owned()))
    }
}

impl Serialize for Level {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

macro_rules! techniques {
    ($($variant:ident $tenths:literal $name:literal,)*) => {
        /// A kind of step. It displays and serializes as its name.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Technique {
            $(#[doc = concat!("The ", $name, ".")] $variant,)*
        }

        impl Technique {
            /// Every technique, easiest first.
            pub const ALL: &[Self] = &[$(Self::$variant,)*];

            /// The name that players know the technique by.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }

            /// The rating of the technique's easiest form.
            pub const fn rating(self) -> Rating {
                match self {
                    $(Self::$variant => Rating($tenths),)*
                }
            }
        }
    };
}

techniques! {
    LastCell 10 "last cell",
    HiddenSingle 12 "hidden single",
    DirectPointing 17 "direct pointing",
    DirectClaiming 19 "direct claiming",
    DirectHiddenPair 20 "direct hidden pair",
    NakedSingle 23 "naked single",
    DirectHiddenTriple 25 "direct hidden triple",
    Pointing 26 "pointing",
    Claiming 28 "claiming",
    NakedPair 30 "naked pair",
    XWing 32 "X-wing",
    HiddenPair 34 "hidden pair",
    NakedTriple 36 "naked triple",
    Swordfish 38 "swordfish",
    HiddenTriple 40 "hidden triple",
    XyWing 42 "XY-wing",
    XyzWing 44 "XYZ-wing",
    UniqueRectangle 45 "unique rectangle",
    UniqueLoop 46 "unique loop",
    NakedQuad 50 "naked quad",
    Jellyfish 52 "jellyfish",
    HiddenQuad 54 "hidden quad",
    BivalueGrave 56 "bivalue universal grave",
    AlignedPair 62 "aligned pair exclusion",
    XCycle 65 "X-cycle",
    YCycle 65 "Y-cycle",
    TurbotFish 66 "turbot fish",
    XChain 66 "forcing X-chain",
    MixedCycle 70 "mixed cycle",
    ForcingChain 70 "forcing chain",
    AlignedTriple 75 "aligned triple exclusion",
    Nishio 75 "Nishio",
    CellChains 80 "cell forcing chains",
    RegionChains 80 "region forcing chains",
    DynamicChains 85 "dynamic forcing chains",
}

impl fmt::Display for Technique {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl Serialize for Technique {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}
