//! Dice poker against the computer, in Finnish, with the dice that Python throws for a seed.

use std::cmp::Ordering;
use std::io;
use std::process::ExitCode;

use num_bigint::BigInt;
use rand_mt::Mt;

/// Python's `int` reads no more, and `Mt` ignores the end of a key that is much longer.
const MOST_DIGITS: usize = 4300;
const GROUPS: [&str; 5] = ["Suuri luku", "Pari", "Kolme samaa", "Nelja samaa", "Viisi samaa"];

/// The largest group of equal dice. Hands compare by the fields, in this order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Hand {
    size: usize,
    face: u8,
}

impl Hand {
    fn of(dice: [u8; 5]) -> Self {
        let group = |face| Self { size: dice.iter().filter(|&&die| die == face).count(), face };
        dice.into_iter().map(group).max().expect("there are five dice")
    }

    fn name(self) -> String {
        format!("{}, silmaluku {}", GROUPS[self.size - 1], self.face)
    }
}

/// Python's `random.seed(int(text))`: the key is the magnitude's 32-bit words, and at least one.
fn seeded(text: &str) -> Result<Mt, String> {
    let text = text.trim();
    if text.bytes().filter(u8::is_ascii_digit).count() > MOST_DIGITS {
        return Err(format!("Siemenluvussa saa olla enintaan {MOST_DIGITS} numeroa."));
    }
    let not_a_number = |_| format!("Siemenluvun on oltava kokonaisluku, ei {text:?}.");
    let (_, mut key) = text.parse::<BigInt>().map_err(not_a_number)?.to_u32_digits();
    key.resize(key.len().max(1), 0);
    Ok(Mt::new_with_key(key))
}

/// Python's `1 + floor(6 * random())`, where the float has 27 bits of one word and 26 of the next.
fn throw(random: &mut Mt) -> u8 {
    let (high, low) = (u64::from(random.next_u32() >> 5), u64::from(random.next_u32() >> 6));
    1 + (6.0 * ((high << 26 | low) as f64 / (1u64 << 53) as f64)) as u8
}

/// All that the game says once it has its seed.
fn play(seed: &str) -> Result<String, String> {
    let mut random = seeded(seed)?;
    let [yours, computers] = [(); 2].map(|()| [(); 5].map(|()| throw(&mut random)));
    let hands = [yours, computers].map(Hand::of);
    let [your_hand, computers_hand] = hands.map(Hand::name);
    let ending = match hands[0].cmp(&hands[1]) {
        Ordering::Greater => "Sina voitit!",
        Ordering::Less => "Tietokone voitti!",
        Ordering::Equal => "Tasapeli!",
    };
    Ok(format!(
        "Peli alkaa.\n\
         Heitetaan sinun noppasi.\n\
         Heiton tulos: {yours:?}\n\
         Heitetaan tietokoneen nopat.\n\
         Heiton tulos: {computers:?}\n\
         Sinun tuloksesi on {your_hand}\n\
         Tietokoneen tulos on {computers_hand}\n\
         {ending}"
    ))
}

fn main() -> ExitCode {
    println!("Anna siemenluku nopan alustamiseksi.");
    let seed = io::stdin().lines().next().and_then(Result::ok).unwrap_or_default();
    match play(&seed) {
        Ok(game) => println!("{game}"),
        Err(message) => {
            eprintln!("{message}");
            return ExitCode::FAILURE;
        }
    }
    ExitCode::SUCCESS
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Checks that the game for `seed` says these things, in this order.
    fn assert_says(seed: &str, phrases: &[&str]) {
        let game = play(seed).unwrap();
        let rest = phrases.iter().try_fold(&*game, |rest, phrase| Some(rest.split_once(phrase)?.1));
        assert!(rest.is_some(), "seed {seed} should say {phrases:?}:\n{game}");
    }

    #[test]
    fn the_higher_of_two_pairs_wins() {
        let game = "Peli alkaa.\n\
                    Heitetaan sinun noppasi.\n\
                    Heiton tulos: [2, 5, 5, 6, 2]\n\
                    Heitetaan tietokoneen nopat.\n\
                    Heiton tulos: [2, 1, 2, 5, 1]\n\
                    Sinun tuloksesi on Pari, silmaluku 5\n\
                    Tietokoneen tulos on Pari, silmaluku 2\n\
                    Sina voitit!";
        assert_eq!(play("13\r\n").unwrap(), game);
    }

    #[test]
    fn the_larger_group_wins() {
        assert_says("18", &["[2, 4, 3, 2, 3]", "[3, 3, 3, 2, 2]", "Tietokone voitti!"]);
        assert_says("18", &["Pari, silmaluku 3", "Kolme samaa, silmaluku 3"]);
        assert_says("129", &["[4, 5, 2, 6, 6]", "[6, 4, 2, 5, 1]", "Sina voitit!"]);
        assert_says("129", &["Pari, silmaluku 6", "Suuri luku, silmaluku 6"]);
    }

    #[test]
    fn equal_hands_draw() {
        assert_says("6", &["[5, 5, 3, 2, 1]", "[4, 3, 5, 3, 5]", "Tasapeli!"]);
    }

    #[test]
    fn every_integer_gives_pythons_dice() {
        assert_says("0", &["[6, 5, 3, 2, 4]", "[3, 5, 2, 3, 4]"]);
        assert_says("-13", &["[2, 5, 5, 6, 2]", "[2, 1, 2, 5, 1]"]);
        assert_says("4294967296", &["[1, 3, 1, 4, 5]", "[2, 4, 3, 1, 5]"]);
        assert_says(&"9".repeat(MOST_DIGITS), &["[2, 1, 3, 4, 2]", "[4, 5, 2, 4, 5]"]);
    }

    #[test]
    fn other_seeds_are_refused() {
        for seed in ["", "kolme", "1.5", "-"] {
            assert!(play(seed).unwrap_err().contains("kokonaisluku"), "{seed}");
        }
        assert!(play(&"9".repeat(MOST_DIGITS + 1)).unwrap_err().contains("4300"));
    }
}
