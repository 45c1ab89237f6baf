//! What the printed pages hold, and where.

use pavane::draw::{Entry, Font, Layout, Paper, PerPage};
use pavane::sudoku::{Cage, Cell, Digits, Grid, Puzzle, Rules};
use svg::node::Attributes;
use svg::node::element::tag::Type;
use svg::parser::Event;

const GIVENS: [u8; 16] = [1, 0, 0, 0, 0, 0, 2, 0, 0, 3, 0, 0, 0, 0, 0, 4];
const ANSWER: [u8; 16] = [1, 2, 4, 3, 3, 4, 2, 1, 4, 3, 1, 2, 2, 1, 3, 4];

fn entry() -> Entry {
    Entry::new(Puzzle::new(Grid::new(&GIVENS).unwrap()).unwrap())
}

fn picture(puzzle: Puzzle) -> String {
    Layout { paper: Paper::Cropped, ..Layout::default() }.puzzles(&[Entry::new(puzzle)]).svg()
}

fn elements(svg: &str, name: &str) -> Vec<Attributes> {
    let attributes = |event| match event {
        Event::Tag(tag, Type::Start | Type::Empty, attributes) if tag == name => Some(attributes),
        Event::Error(error) => panic!("{error}"),
        _ => None,
    };
    svg::read(svg).unwrap().filter_map(attributes).collect()
}

fn number(attributes: &Attributes, name: &str) -> f32 {
    attributes[name].trim_end_matches("pt").parse().unwrap()
}

/// Each text with its attributes.
fn texts(svg: &str) -> Vec<(String, Attributes)> {
    let text = |event| if let Event::Text(text) = event { Some(text.to_owned()) } else { None };
    svg::read(svg).unwrap().filter_map(text).zip(elements(svg, "text")).collect()
}

/// The texts in each cell of a cropped picture with no caption, in reading order.
fn cells(svg: &str, size: usize) -> Vec<String> {
    let side = number(&elements(svg, "svg")[0], "width") / size as f32;
    let mut cells = vec![String::new(); size * size];
    for (text, at) in texts(svg) {
        let middle = number(&at, "y") - number(&at, "font-size") / 3.0;
        cells[(middle / side) as usize * size + (number(&at, "x") / side) as usize] += &text;
    }
    cells
}

fn occurrences(pdf: &[u8], text: &str) -> usize {
    String::from_utf8_lossy(pdf).matches(text).count()
}

#[test]
fn every_digit_lies_in_its_cell_at_every_size() {
    for rules in Grid::SIZES.filter_map(|size| Rules::for_size(size).ok()) {
        let size = rules.size();
        let values = Vec::from_iter((0..size * size).map(|index| (index * 3 % (size + 1)) as u8));
        let svg = picture(Puzzle::with_rules(Grid::new(&values).unwrap(), rules).unwrap());
        let shown = cells(&svg, size).into_iter().map(|text| text.parse().unwrap_or(0));
        assert_eq!(Vec::from_iter(shown), values, "{size}");
    }
}

#[test]
fn marks_and_sums_lie_in_their_cells() {
    let cage = Cage { sum: 7, cells: vec![Cell::at(9, 4), Cell::at(5, 4)] };
    let mut marks = vec![Digits::only(1); 16];
    marks[2] = Digits::from_iter([2, 4]);
    let rules = Rules::for_size(4).unwrap().with_cages(vec![cage]).unwrap();
    let cells = cells(&picture(Puzzle::from_marks(marks, rules).unwrap()), 4);
    assert_eq!([&cells[2], &cells[5], &cells[9]], ["24", "71", "1"]);
}

#[test]
fn every_variant_looks_different() {
    let plain = Rules::for_size(4).unwrap();
    let variants = [
        plain.clone().with_diagonals(),
        plain.clone().with_windows().unwrap(),
        Rules::jigsaw(b"AAABCABBCCDBCDDD").unwrap(),
        plain,
    ];
    let pictures = variants.map(|rules| picture(Puzzle::empty(rules)));
    assert_eq!(std::collections::HashSet::from(pictures).len(), 4);
}

#[test]
fn answers_start_a_page_of_their_own() {
    let entries = vec![Entry { answer: Grid::new(&ANSWER).ok(), ..entry() }; 7];
    for (per_page, pages) in
        [(PerPage::One, 9), (PerPage::Two, 6), (PerPage::Four, 4), (PerPage::Six, 4)]
    {
        let layout = Layout { per_page, paper: Paper::Letter, ..Layout::default() };
        let document = layout.puzzles(&entries);
        assert_eq!(occurrences(&document.pdf(), "/MediaBox [0 0 612 792]"), pages);
        assert_eq!(number(&elements(&document.svg(), "svg")[0], "height"), 792.0 * pages as f32);
        let last = texts(&document.pages().last().unwrap().svg()).into_iter().map(|(text, _)| text);
        assert_eq!(String::from_iter(last), format!("Answers{pages}1243342143122134"));
    }
}

#[test]
fn a_label_without_a_note_has_the_whole_line() {
    let entries = [Entry { label: "The Saturday prize puzzle".into(), ..entry() }];
    let layout = Layout { per_page: PerPage::Six, ..Layout::default() };
    assert_eq!(texts(&layout.puzzles(&entries).svg())[0].0, entries[0].label);
}

#[test]
fn a_label_stays_text() {
    let entries =
        [Entry { label: "</text>&\u{1b}\nŁódź".into(), note: "x".repeat(9999), ..entry() }];
    let layout = Layout::default();
    let texts = texts(&layout.puzzles(&entries).svg());
    assert!(texts[0].0.ends_with("x...") && texts[0].0.len() < 100);
    assert_eq!(texts[1].0, "&lt;/text&gt;&amp;  Łódź");
    // The map back to Unicode is what lets a reader search the PDF.
    let pdf = layout.puzzles(&entries).pdf();
    assert_eq!([occurrences(&pdf, "> <0141>"), occurrences(&pdf, "/FontFile2")], [1, 1]);
}

#[test]
fn a_font_says_what_it_lacks() {
    let font = Font::new(dejavu::sans_mono::regular().to_vec()).unwrap();
    assert_eq!(font.first_missing(["Łódź\n", "Судоку"]), None);
    assert_eq!(font.first_missing(["No. 1", "a数独"]), Some('数'));
    assert!(Font::new(b"not a font".to_vec()).is_err());
}

#[cfg(feature = "cli")]
mod command {
    use std::fs;
    use std::process::Command;

    const PUZZLES: &str = "id,puzzle,Setter\nA7,1.....2..3.....4,Åsa\nA8,1...............,Bo\n";

    /// The exit status of `pavane print` on `PUZZLES`, and the name and content of each new file.
    fn print(arguments: &[&str]) -> (i32, Vec<(String, String)>) {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("in.csv"), PUZZLES).unwrap();
        let mut command = Command::new(env!("CARGO_BIN_EXE_pavane"));
        let output =
            command.current_dir(&folder).args(["print", "in.csv"]).args(arguments).output();
        fs::remove_file(folder.path().join("in.csv")).unwrap();
        let read = |file: fs::DirEntry| {
            let content = String::from_utf8_lossy(&fs::read(file.path()).unwrap()).into_owned();
            (file.file_name().into_string().unwrap(), content)
        };
        let mut files = Vec::from_iter(fs::read_dir(&folder).unwrap().flatten().map(read));
        files.sort();
        (output.unwrap().status.code().unwrap(), files)
    }

    #[test]
    fn a_puzzle_that_is_not_unique_is_left_out() {
        let (status, files) = print(&["-o", "out.svg"]);
        assert_eq!(status, 1);
        assert!(files[0].1.contains(">Puzzle A7<") && !files[0].1.contains("Puzzle A8"));
    }

    #[test]
    fn all_prints_it_without_an_answer() {
        let (status, files) =
            print(&["--all", "--answers", "--label", "{n} by {setter}", "-o", "p{page}.svg"]);
        let [(first, puzzles), (second, answers)] = &files[..] else { panic!("{files:?}") };
        assert_eq!((status, &**first, &**second), (0, "p1.svg", "p2.svg"));
        assert!(puzzles.contains(">1 by Åsa<") && puzzles.contains(">2 by Bo<"));
        assert!(answers.contains(">1 by Åsa<") && !answers.contains("Bo<"));
    }

    #[test]
    fn a_wrong_call_writes_nothing() {
        assert!(print(&["-o", "out.pdf"]).1[0].1.starts_with("%PDF"));
        for arguments in [
            &["-o", "out.png"][..],
            &["-o", "out.pdf", "--label", "{nope}"],
            &["-o", "out.pdf", "--symbols", "ABC"],
        ] {
            assert_eq!(print(arguments), (2, Vec::new()), "{arguments:?}");
        }
    }
}
