//! Building, reading, writing and checking exact-cover problems.

use std::fs;
use std::num::NonZeroUsize;

use pavane::cover::{
    Bounds, Builder, Cheapest, Colour, Cost, CostError, Entry, Invalid, ItemId, Named,
    NamedBuilder, OptionId, Problem, ReadError, Search, Violation, read_dlx, read_matrix,
    write_dlx,
};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn data(name: &str) -> Vec<u8> {
    fs::read(format!("{}/tests/data/cover/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn dlx(text: &str) -> Named {
    read_dlx(text.as_bytes()).unwrap()
}

fn written(named: &Named) -> Vec<u8> {
    let mut text = Vec::new();
    write_dlx(named, &mut text).unwrap();
    text
}

/// Every solution, sorted, with options numbered from 1.
fn solutions(named: &Named) -> Vec<Vec<usize>> {
    let numbers = |solution: Vec<OptionId>| solution.iter().map(|o| o.number()).collect();
    let mut all: Vec<_> = Search::new(named.problem()).solutions().map(numbers).collect();
    all.sort();
    all
}

#[test]
fn every_corner_of_the_format_has_its_answer() {
    let table = String::from_utf8(data("edge/expected.tsv")).unwrap();
    for row in table.lines().skip(1) {
        let [file, expected, _note] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{row}")
        };
        let found = match read_dlx(&data(&format!("edge/{file}"))[..]) {
            Err(ReadError::At { line, .. }) => format!("error at line {line}"),
            Err(_) => "error".into(),
            Ok(named) => {
                assert_eq!(read_dlx(&written(&named)[..]).unwrap(), named, "{file}");
                match expected.starts_with("cost") {
                    true => {
                        format!("cost {}", Cheapest::new(named.problem()).find().solutions[0].cost)
                    }
                    false => solutions(&named).len().to_string(),
                }
            }
        };
        assert_eq!(found, expected, "{file}");
    }
    assert_eq!(table.lines().count(), 42);
}

#[test]
fn a_total_cost_can_pass_64_bits() {
    let named = read_dlx(&data("edge/cost-overflow.dlx")[..]).unwrap();
    let ranking = Cheapest::new(named.problem()).keep(NonZeroUsize::new(5).unwrap()).find();
    let costs: Vec<_> = ranking.solutions.iter().map(|solution| solution.cost).collect();
    assert_eq!(costs, [7, (1u128 << 64) + 1]);
}

#[test]
fn costs_are_parsed_and_shown_exactly() {
    for (text, expected) in [
        ("-0.0", Ok("0")),
        ("+002.500", Ok("2.5")),
        ("-.05", Ok("-0.05")),
        ("12.", Ok("12")),
        ("1.25E+3", Ok("1250")),
        ("1200e-3", Ok("1.2")),
        ("0e999", Ok("0")),
        ("1.000000000000000000000000000000000000000000000000", Ok("1")),
        ("1e-29", Err(CostError::TooPrecise)),
        ("1e39", Err(CostError::TooLarge)),
    ] {
        assert_eq!(text.parse().map(|cost: Cost| cost.to_string()), expected.map(String::from));
    }
    for text in ["", ".", "-", "1e", "e1", "1.2.3", "--1", "nan", "inf", " 1"] {
        assert_eq!(text.parse::<Cost>(), Err(CostError::NotANumber), "{text}");
    }
    let costs = ["-10", "-2.5", "-2.25", "0", "0.001", "3", "9007199254740992", "1e30"];
    let costs = costs.map(|text| text.parse::<Cost>().unwrap());
    assert!(costs.is_sorted_by(|a, b| a < b));
    let json = serde_json::to_string(&costs[..7]).unwrap();
    assert_eq!(json, r#"[-10,-2.5,-2.25,0,0.001,3,"9007199254740992"]"#);
    assert_eq!(serde_json::from_str::<Vec<Cost>>(&json).unwrap(), costs[..7]);
}

#[test]
fn negative_and_decimal_costs_add_up_exactly() {
    let named = dlx("a b 0:1|c\na b |1\na |0.1\nb |0.2\nc |-2.5 |0.25\n");
    let ranking = Cheapest::new(named.problem()).keep(NonZeroUsize::new(3).unwrap()).find();
    let costs: Vec<_> = ranking.solutions.iter().map(|one| one.cost.to_string()).collect();
    assert_eq!(costs, ["-1.95", "-1.25", "0.3"]);
    assert_eq!(
        (named.problem().cost_decimals(), named.problem().scaled_cost(OptionId(0))),
        (2, 100)
    );

    let mut builder = Builder::new(1, 0).unwrap();
    builder.add_option_with_cost([0], u64::MAX).unwrap();
    let before = builder.clone().build();
    let refusal = builder.add_option_with_cost([0], Cost::new(1, 9));
    assert_eq!(refusal, Err(Invalid::Cost(CostError::TooPrecise)));
    assert_eq!(builder.build(), before);
}

#[test]
fn the_first_option_and_empty_rows_keep_their_numbers() {
    let named = read_dlx(&data("reports/20_first_option_lost.dlx")[..]).unwrap();
    assert_eq!(solutions(&named), [[1, 2, 3]]);
    let named = read_matrix(&data("reports/22_empty_rows.matrix")[..]).unwrap();
    let expected: [&[usize]; 8] =
        [&[1, 8], &[2, 11], &[3, 11], &[4, 8], &[5, 8], &[8, 9], &[8, 11, 12], &[10, 11]];
    assert_eq!(solutions(&named), expected);
}

#[test]
fn a_plain_reason_for_no_solution_is_given() {
    let reason = |text: &[u8]| {
        let named = read_dlx(text).unwrap();
        named.problem().obstacle().map(|obstacle| obstacle.describe(named.items()).to_string())
    };
    assert_eq!(
        reason(&data("reports/x4_item_in_no_option.dlx")).unwrap(),
        "no option covers item c"
    );
    assert_eq!(
        reason(&data("reports/23_zero_covers_unexplained.dlx")).unwrap(),
        "every option of item p3 is ruled out: \
         option 3 shares p4 with option 1, which item p0 cannot do without"
    );
    assert_eq!(reason(b"3|a\na\na").unwrap(), "item a needs 3 options, but has only 2");
    assert_eq!(reason(b"a b | x\na x:1\nb x:1"), None);
}

#[test]
fn errors_give_their_line_and_column() {
    for (text, expected) in [
        ("| note\n\né b é", "line 3, column 5: item \"é\" is declared twice"),
        ("a b\r\n  a c\r\n", "line 2, column 5: item \"c\" is not declared"),
        ("a\na|1", "line 2, column 1: item \"a|1\" is not declared (a cost needs a space"),
        ("a\na |1,5", "line 2, column 3: a cost is `|` and a number"),
        ("a\na |1e-20\na |1e8", "line 3, column 1: costs are exact"),
        ("a\na |18446744073709551615 |1", "line 2, column 1: an option must cost less than 2^64"),
        ("a 4294967296|b", "line 1, column 3: \"4294967296|\" is not a multiplicity"),
        ("a 2| b", "line 1, column 3: a multiplicity needs its item"),
        ("a b:c", "line 1, column 4: an item's name cannot contain"),
        ("a b\ra\rb\r", "line 1, column 1: lines must end in LF or CRLF"),
        ("a\n\x1b[2J", "line 2, column 1: item \"\\u{1b}[2J\" is not declared"),
    ] {
        let message = read_dlx(text.as_bytes()).unwrap_err().to_string();
        assert!(message.starts_with(expected), "{text:?} gave {message}");
    }
}

#[test]
fn names_are_bytes_of_any_length_after_any_byte_order_mark() {
    let plain = dlx("tea :2|cake | cup\ntea cup:blue\n");
    assert_eq!(plain.problem().bounds()[1], Bounds { lower: 0, upper: 2 });
    let marked = "\u{feff}tea :2|cake | cup\ntea cup:blue\n";
    assert_eq!(dlx(marked), plain);
    let utf16: Vec<_> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(read_dlx(&utf16[..]).unwrap(), plain);

    let latin1 = read_dlx(&b"\xe9 \xe8 | x\n\xe9 x:\xff\n\xe8 x:\xfe\n\xe8 x:\xff\n"[..]).unwrap();
    assert_eq!(latin1.items(), ["\\xe9", "\\xe8", "x"]);
    assert_eq!(solutions(&latin1), [[1, 3]]);
}

#[test]
fn a_matrix_may_be_written_in_many_ways() {
    let plain = read_matrix("1 0 1\n0 1 0\n".as_bytes()).unwrap();
    assert_eq!(solutions(&plain), [[1, 2]]);
    for text in [
        "101\n010",
        "# two options\n\n 1  0  1 \r\n0 1 0\r\n\r\n",
        "\u{feff}1,0,1,\r\n,,,\r\n0,1,0,\r\n",
        "1;0;1\r0;1;0\r",
        "1\t0\t1\n0\t1\t0\n",
        "1.0e+00 0.0e+00 1.0e+00\n0.0 1.0 0.0\n",
        "TRUE,FALSE,TRUE\nFalse,True,False\n",
        "a b c\n1 0 1\n0 1 0\n",
        "\"tea; hot\",cake,jam\n\"1\",\"0\",\"1\"\n0, 1, 0\n",
        "0,1,2\n1,0,1\n0,1,0\n",
        ",0,1,2\n0,1,0,1\n1,0,1,0\n",
        ",A,1,2\nx,1,0,1\ny,0,1,0\n",
        "piece,a,b,c\nx,1,0,1\ny,0,1,0\n",
        "sep=;\n1;0;1\n0;1;0\n",
        "[[1, 0, 1],\n [0, 1, 0]]\n",
        "[[1 0 1]\n [0 1 0]]\n",
        "[[1,0,1],[0,1,0]]",
        "[1, 0, 1]\n[0, 1, 0]\n",
        "[1 0 1; 0 1 0]",
        "[(1, 0, 1), (0, 1, 0)]",
        "[\n  [\n    true,\n    false,\n    true\n  ],\n  [false, true, false]\n]",
        "[[\"a\", \"b c\", \"d\"], [1, 0, 1], [0, 1, 0]]",
        "[a],[b],[c]\n1,0,1\n0,1,0\n",
        "array([[1., 0.,\n        1.],\n       [0., 1.,\n        0.]],\n      dtype=float32)\n",
        "m = np.array([[ True, False,  True],  # tea\n [False, True, False]], dtype=bool)",
        "// Two options\nint m[2][3] =\n{\n  {1, 0, 1}, /* tea */\n  {0, 1, 0}, // jam\n};\n",
        "   0  1  2\n0  1  0  1\n1  0  1  0\n\n[2 rows x 3 columns]\n",
        "     a  b  c\nrow\n5    1  0  1\n7    0  1  0\n",
        "a,b,c\nx,1,0,1\ny,0,1,0\n",
        "3\n1 0 1\n0 1 0\n",
        "3 0\n101\n010\n",
        "2 3\n1,0,1\n0,1,0\n",
    ] {
        let named =
            read_matrix(text.as_bytes()).unwrap_or_else(|error| panic!("{text:?}: {error}"));
        assert_eq!(named.problem(), plain.problem(), "{text:?}");
    }
}

#[test]
fn a_doubtful_matrix_is_refused() {
    for (text, expected) in [
        ("1 2 0\n0 1 0\n", "line 1, column 2: \"2\" is neither 0 nor 1"),
        ("1,0\r\n\r\n# note\r\n0,x\r\n", "line 4, column 2: \"x\" is neither 0 nor 1"),
        ("1,0\n#N/A,1\n", "line 2, column 1: \"#N/A\" is neither 0 nor 1"),
        ("l,0,1\n0,1,0\n", "line 1, column 1: \"l\" is neither 0 nor 1"),
        ("a,b\nl,0\n0,1\n", "line 2, column 1: \"l\" is neither 0 nor 1"),
        ("1,0,1\n0,,1\n", "line 2, column 2: an empty cell; write 0 or 1"),
        ("101\n01\n", "line 2, column 3: this row has 2 cells, but the first row has 3"),
        ("4\n1 0 1\n0 1 0\n", "line 1, column 1: \"4\" is neither 0 nor 1"),
        ("5 3\n1 0 1\n0 1 0\n", "line 1, column 1: this is not the size of the 2 rows"),
        ("3 1\n1 0 1\n0 1 0\n", "line 1, column 1: 1 may be a number of secondary columns"),
        ("a b\n1 0 1\n0 1 0\n", "line 2, column 3: this row has 3 cells"),
        ("[[1 0 ... 1]\n [0 1 ... 0]]", "line 1, column 3: this print of the matrix is abridged"),
        ("[[1, 0],\n [0, 1],\n", "line 2, column 1: the matrix is cut short"),
        ("[[[1, 0]], [[0, 1]]]", "line 1, column 1: a matrix has two dimensions"),
        ("[[1, 0]]\n[[0, 1]]", "line 2, column 1: a second matrix"),
        ("int m[2][2] = {1, 0, 0, 1};", "line 1, column 1: this is one list"),
        ("\n# nothing\n", "the input has no items: it is empty, or holds only comments"),
    ] {
        let message = read_matrix(text.as_bytes()).unwrap_err().to_string();
        assert!(message.starts_with(expected), "{text:?} gave {message}");
    }
}

#[test]
fn a_refused_option_leaves_the_builder_as_it_was() {
    let mut builder = Builder::new(2, 1).unwrap();
    let red = |item: usize| Entry::coloured(item, Colour::new(0));
    assert_eq!(builder.add_option([0, 1, 0]), Err(Invalid::Repeated(0)));
    assert_eq!(builder.add_option([0, 3]), Err(Invalid::Undeclared(3)));
    assert_eq!(builder.add_option([red(2), red(1)]), Err(Invalid::ColouredPrimary(1)));
    assert_eq!(builder.set_bounds(2, 0..=1), Err(Invalid::BoundedSecondary(2)));
    assert_eq!(builder.add_option([0, 1, 2]), Ok(OptionId(0)));
    assert_eq!(&builder.build(), dlx("a b | x\na b x").problem());
    assert!(matches!(Builder::new(Problem::MAX_ITEMS, 1), Err(Invalid::TooLarge { .. })));
}

#[test]
fn items_and_colours_may_be_the_callers_own_types() {
    let mut builder = NamedBuilder::with_colours([(0, 0), (0, 1)], [(9, 9)]).unwrap();
    assert_eq!(builder.add_option([(5, 5)]), Err(Invalid::Undeclared((5, 5))));
    let option = builder.add_entries([((0, 1), None), ((9, 9), Some('r'))], 2).unwrap();
    let named = builder.build();
    assert_eq!(named.option(option).collect::<Vec<_>>(), [(&(0, 1), None), (&(9, 9), Some(&'r'))]);
}

#[test]
fn what_the_format_cannot_express_is_not_written() {
    for (items, option) in [(["a", "b c"], 1), (["a", "b:"], 1), (["a", ""], 1), (["a", "b"], 0)] {
        let mut builder = NamedBuilder::new(items, []).unwrap();
        builder.add_option(items.into_iter().take(option)).unwrap();
        let mut text = Vec::new();
        assert!(write_dlx(&builder.build(), &mut text).is_err() && text.is_empty(), "{items:?}");
    }
}

#[test]
fn the_checker_names_each_kind_of_fault() {
    let named = dlx("a 1:2|b | x\na x:r\nb x:r\nb x:g\nb x\nx\nb\n");
    let check = |options: &[u32]| {
        named.problem().check(&options.iter().copied().map(OptionId).collect::<Vec<_>>())
    };
    let clash = |second| {
        Err(Violation::Clash { item: ItemId(2), first: OptionId(0), second: OptionId(second) })
    };
    assert_eq!(check(&[5, 1, 0]), Ok(()));
    assert_eq!(check(&[0, 6]), Err(Violation::UnknownOption(OptionId(6))));
    assert_eq!(check(&[0, 5, 5]), Err(Violation::RepeatedOption(OptionId(5))));
    assert_eq!(check(&[4]), Err(Violation::NoPrimaryItem(OptionId(4))));
    assert_eq!(check(&[0, 2]), clash(2));
    assert_eq!(check(&[0, 3]), clash(3));
    let bounds = Bounds { lower: 1, upper: 2 };
    assert_eq!(check(&[0]), Err(Violation::OutOfBounds { item: ItemId(1), times: 0, bounds }));
}

/// Texts that are made of `pieces`, with a stray byte here and there.
fn texts(pieces: &'static [&'static str]) -> impl Strategy<Value = Vec<u8>> {
    let piece = prop_oneof![
        30 => prop::sample::select(pieces).prop_map(|piece| piece.as_bytes().to_vec()),
        1 => any::<u8>().prop_map(|byte| vec![byte]),
    ];
    prop::collection::vec(piece, 0..12).prop_map(|pieces| pieces.concat())
}

fn assert_in_text(error: &ReadError, text: &[u8]) {
    if let &ReadError::At { line, column, .. } = error {
        let line = text.split(|&byte| byte == b'\n').nth(line - 1).expect("the line exists");
        assert!((1..=line.len() + 1).contains(&column), "{error}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 4000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_dlx_text_is_refused_or_survives_a_round_trip(
        head in prop::sample::select(&["", "a 0:2|b | x y\n"][..]),
        tail in texts(&["a", "a ", "b ", "x ", "y:", "r ", ":", "|", "2", " |7 ", " |-.5", "\n", "\r\n", "é"]),
    ) {
        let text = [head.as_bytes(), &tail].concat();
        match read_dlx(&text[..]) {
            Err(error) => assert_in_text(&error, &text),
            Ok(named) => {
                assert_eq!(read_dlx(&written(&named)[..]).unwrap(), named);
                let json = serde_json::to_string(&named).unwrap();
                assert_eq!(serde_json::from_str::<Named>(&json).unwrap(), named);
            }
        }
    }

    #[test]
    fn any_matrix_text_is_refused_or_has_a_name_for_each_column(
        text in texts(&["0", "1", "1,0", "2", ",", ";", " ", "\t", "\"", "a", "#", "[", "]", "\n", "\r\n"]),
    ) {
        match read_matrix(&text[..]) {
            Err(error) => assert_in_text(&error, &text),
            Ok(named) => assert_eq!(named.items().len(), named.problem().primary_count()),
        }
    }
}
