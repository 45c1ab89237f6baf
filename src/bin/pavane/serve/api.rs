//! The JSON API: each call reads its request, asks the library, and sends on the answer.

use std::time::Duration;

use hyper::StatusCode;
use hyper::body::Bytes;
use pavane::budget::{Budget, Ending};
use pavane::draw::{Entry, Layout, Paper};
use pavane::sudoku::generate::{self, Difficulty, Generator, Symmetry};
use pavane::sudoku::read::{self, Reader};
use pavane::sudoku::{self, BoxShape, Diagnosis, Engine, Rules, Solver, Standing, logic};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::game::{self, Game, Sheet};
use super::refusal::Refusal;

/// A search this short is run twice, since the first time mostly measures building its tables.
const WORTH_REPEATING: Duration = Duration::from_millis(10);

/// The body of a response.
pub struct Content {
    pub media_type: &'static str,
    pub bytes: Bytes,
}

impl Content {
    pub fn json(value: &impl Serialize) -> Self {
        let bytes = serde_json::to_vec(value).expect("no answer has a map with odd keys");
        Self { media_type: "application/json", bytes: bytes.into() }
    }
}

type Reply = Result<Content, Refusal>;
pub type Call = fn(&[u8], &Budget) -> Reply;

/// Whether a call may use its whole budget, and so must take its turn.
pub enum Cost {
    Quick,
    Search,
}

pub fn find(path: &str) -> Option<(Call, Cost)> {
    Some(match path.strip_prefix("/api/")? {
        "read" => (read, Cost::Quick),
        "check" => (check, Cost::Quick),
        "candidates" => (candidates, Cost::Quick),
        "print" => (print, Cost::Quick),
        "generate" => (generate, Cost::Search),
        "diagnose" => (diagnose, Cost::Search),
        "rate" => (rate, Cost::Search),
        "hint" => (hint, Cost::Search),
        "solve" => (solve, Cost::Search),
        _ => return None,
    })
}

fn parse<T: DeserializeOwned>(body: &[u8]) -> Result<T, Refusal> {
    serde_json::from_slice(body).map_err(|error| Refusal::new(StatusCode::BAD_REQUEST, error))
}

fn read(body: &[u8], _: &Budget) -> Reply {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Request {
        text: String,
        boxes: Option<(u8, u8)>,
        #[serde(default)]
        diagonal: bool,
        #[serde(default)]
        windoku: bool,
    }
    let Request { text, boxes, diagonal: diagonals, windoku: windows } = parse(body)?;
    let boxes = boxes.map(|(rows, columns)| BoxShape { rows, columns });
    boxes.map(Rules::with_boxes).transpose()?;
    let options = read::Options { size: None, boxes, diagonals, windows };
    let mut reader = Reader::new(text.as_bytes(), options);
    let puzzle = reader.next().ok_or(read::Error::NoPuzzle)??.puzzle?;
    let has_more = reader.next().is_some();
    let mut notes: Vec<_> = reader.take_notes().iter().map(ToString::to_string).collect();
    notes.extend(has_more.then(|| "the text goes on, and this is only its first puzzle".into()));
    Ok(Content::json(&Sheet::new(&puzzle, notes)))
}

fn check(body: &[u8], _: &Budget) -> Reply {
    let (puzzle, entries) = parse::<Game>(body)?.parts()?;
    // An entry takes the place of the pencil marks that the puzzle set, so the check misses these.
    let ruled_out = entries.filled().filter(|&(cell, digit)| !puzzle.allowed(cell).contains(digit));
    let ruled_out: Vec<_> = ruled_out.map(|(cell, _)| cell).collect();
    let mut check = sudoku::check(&game::fill(puzzle, &entries));
    if !ruled_out.is_empty() {
        check.status = Standing::Invalid;
    }
    let mut sentences = check.sentences();
    sentences.extend(ruled_out.iter().map(|&cell| {
        format!("The puzzle's pencil marks do not allow {} in {cell}.", entries.get(cell))
    }));
    Ok(merged(&check, json!({ "ruled_out": ruled_out, "sentences": sentences })))
}

fn candidates(body: &[u8], _: &Budget) -> Reply {
    let position = parse::<Game>(body)?.position()?;
    Ok(Content::json(&json!({ "candidates": sudoku::candidates(&position) })))
}

fn print(body: &[u8], _: &Budget) -> Reply {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Request {
        puzzle: String,
        #[serde(default)]
        label: String,
        #[serde(default)]
        letter: bool,
    }
    let Request { puzzle, label, letter } = parse(body)?;
    let layout =
        Layout { paper: if letter { Paper::Letter } else { Paper::A4 }, ..Layout::default() };
    let pdf = layout.puzzles(&[Entry { label, ..Entry::new(puzzle.parse()?) }]).pdf();
    Ok(Content { media_type: "application/pdf", bytes: pdf.into() })
}

fn generate(body: &[u8], budget: &Budget) -> Reply {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Request {
        level: String,
        seed: Option<u64>,
    }
    let Request { level, seed } = parse(body)?;
    let request = generate::Request {
        seed: seed.unwrap_or_else(generate::random_seed),
        symmetry: Symmetry::HalfTurn,
        difficulty: Some(Difficulty::Level(level.parse()?)),
        budget: budget.clone(),
        ..generate::Request::default()
    };
    match Generator::new(&request)?.next().expect("one puzzle was asked for") {
        Ok(made) => Ok(merged(&made, json!({ "seed": request.seed }))),
        Err(why) => Err(Refusal::new(
            StatusCode::SERVICE_UNAVAILABLE,
            format_args!("no {level} puzzle was made: {why}"),
        )),
    }
}

fn diagnose(body: &[u8], budget: &Budget) -> Reply {
    let (puzzle, meter) = (parse::<Game>(body)?.position()?, budget.start());
    let answer = Solver::default().with_budget(meter.rest()).solve(&puzzle);
    let diagnosis = Diagnosis::of(&puzzle, &answer, &meter.rest());
    let sentences = diagnosis.as_ref().map(Diagnosis::sentences).unwrap_or_default();
    let status = answer.status();
    Ok(Content::json(&json!({ "status": status, "diagnosis": diagnosis, "sentences": sentences })))
}

fn rate(body: &[u8], budget: &Budget) -> Reply {
    Ok(Content::json(&logic::rate(&parse::<Game>(body)?.position()?, budget)?))
}

fn hint(body: &[u8], budget: &Budget) -> Reply {
    let (puzzle, entries) = parse::<Game>(body)?.parts()?;
    Ok(Content::json(&logic::hint(&puzzle, &entries, budget)?))
}

fn solve(body: &[u8], budget: &Budget) -> Reply {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Request {
        puzzle: String,
        engine: Option<String>,
    }
    let Request { puzzle, engine } = parse(body)?;
    let engine = match engine.as_deref() {
        None | Some("auto") => Engine::Auto,
        Some("dlx") => Engine::Dlx,
        Some("backtrack") => Engine::Backtrack,
        Some(_) => return Err(Refusal::unprocessable("the engines are auto, dlx and backtrack")),
    };
    let (puzzle, mut solver) = (puzzle.parse()?, Solver::new(engine).with_budget(budget.clone()));
    let mut answer = solver.solve(&puzzle);
    if answer.time < WORTH_REPEATING {
        answer = solver.solve(&puzzle);
    }
    Ok(Content::json(&json!({
        "status": answer.status(),
        "solution": answer.solution,
        "time_ns": answer.time.as_nanos() as u64,
        "guesses": answer.guesses,
        "nodes": answer.nodes,
        "cut_off": matches!(answer.ending, Ending::Stopped(_)),
    })))
}

/// One object with the fields of a library's `answer`, and `more`.
fn merged(answer: &impl Serialize, more: serde_json::Value) -> Content {
    #[derive(Serialize)]
    struct Merged<'a, T> {
        #[serde(flatten)]
        answer: &'a T,
        #[serde(flatten)]
        more: serde_json::Value,
    }
    Content::json(&Merged { answer, more })
}
