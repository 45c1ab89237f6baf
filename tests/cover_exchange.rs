//! Problems from and for other programs: MPS, CNF, NumPy files, gzip and endless streams.

use std::io::{self, Read, Write};

use pavane::cover::{
    Builder, Cheapest, Colour, Cost, Entry, Export, Named, Search, Source, export, read_dlx,
    read_matrix, read_mps,
};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

/// As HiGHS lays it out: partitioning, packing, covering and a range, maximised with a constant.
const MODEL: &str = "\
NAME
OBJSENSE
  MAX
ROWS
 N  Obj
 E  once
 L  pack
 G  cover
 L  range
COLUMNS
    MARK0000  'MARKER'                 'INTORG'
    a         Obj       0.10000000000000001
    a         once      1
    a         range     1
    b         Obj       -2
    b         once      1
    b         pack      1
    c         pack      1
    c         cover     1
    c         range     1
    d         Obj       3
    d         cover     1
    d         range     1
    MARK0001  'MARKER'                 'INTEND'
RHS
    RHS_V     Obj       -7.5
    RHS_V     once      1
    RHS_V     pack      1
    RHS_V     cover     1
    RHS_V     range     2
RANGES
    RANGE     range     1
BOUNDS
 BV BOUND     a
 BV BOUND     b
 BV BOUND     c
 BV BOUND     d
ENDATA
";

/// Every solution's cost and its options among the first `options`, numbered from 1.
fn priced(named: &Named, options: usize) -> Vec<(Cost, Vec<usize>)> {
    let all = Search::new(named.problem()).solutions().map(|solution| {
        let numbers = solution.iter().map(|option| option.number());
        (named.problem().total_cost(&solution), numbers.filter(|&n| n <= options).collect())
    });
    let mut all = Vec::from_iter(all);
    all.sort();
    all
}

fn edited(edits: &[(&str, &str)]) -> String {
    edits.iter().fold(MODEL.into(), |text: String, (old, new)| {
        assert!(text.contains(old), "{old}");
        text.replace(old, new)
    })
}

fn solve(text: &str) -> Vec<(Cost, Vec<usize>)> {
    priced(&read_mps(text.as_bytes()).unwrap_or_else(|why| panic!("{text}\n{why}")), usize::MAX)
}

fn exported(named: &Named, to: Export) -> String {
    let mut text = Vec::new();
    export(named, to, &mut text).unwrap();
    String::from_utf8(text).unwrap()
}

#[test]
fn a_model_reads_the_same_however_it_is_written() {
    let cost = |tenths| Cost::new(tenths, 1);
    let expected = [(cost(-106), vec![1, 4]), (cost(-85), vec![2, 4]), (cost(-76), vec![1, 3])];
    let reading = Source::new(MODEL.as_bytes()).unwrap().read_problem(None).unwrap();
    assert!(reading.is_negated);
    assert_eq!(Cheapest::new(reading.named.problem()).find().solutions[0].cost, cost(-106));
    for edits in [
        &[][..],
        &[("\n", "\r\n"), ("    ", "\t")],
        &[("\n    ", "\n"), ("\n B", "\nB"), ("OBJSENSE\n  MAX", "OBJSENSE MAXIMIZE")],
        &[("NAME\nOBJSENSE\n  MAX", "*SENSE:Maximize\nNAME  model\n\n* A comment")],
        &[("\n    a         range ", " range"), ("RHS_V", ""), ("BOUND ", "")],
        &[
            ("pack ", "pa k "),
            ("pack\n", "pa k\n"),
            ("    b  ", "    b b"),
            ("    b\n", "    b b\n"),
        ],
        &[(" L  range", " G  range"), ("range     2", "range     1")],
        &[(" L  range", " E  range"), ("RANGE     range     1", "RANGE     range     -1")],
        &[(" G  cover", " L  cover"), ("cover     1", "cover     -2.5")],
        &[(" L  pack", " N  free\n L  pack"), ("Obj       3", "Obj 3 free 9")],
        &[(" BV BOUND     a\n", ""), (" BV BOUND     b", " LI BOUND     b   0")],
        &[("    MARK", "*   MARK")],
    ] {
        assert_eq!(solve(&edited(edits)), expected, "{edits:?}");
    }
}

#[test]
fn fixed_and_unused_columns_keep_their_meaning() {
    let chosen = |old, new| {
        Vec::from_iter(solve(&edited(&[(old, new)])).into_iter().map(|(_, options)| options))
    };
    assert_eq!(chosen("BV BOUND     c", "FX BOUND c 1"), [[1, 3]]);
    assert_eq!(chosen("BV BOUND     a", "UP BOUND a 0"), [[2, 4]]);
    assert_eq!(chosen("RHS_V     pack      1", "RHS_V pack 0"), [[1, 4]]);
    assert_eq!(chosen("RHS_V     pack      1", "RHS_V pack -1").len(), 0);
    assert_eq!(chosen("RHS_V     once      1", "RHS_V once 0.5").len(), 0);
    assert_eq!(chosen("ENDATA", " BV BOUND unused\nENDATA").len(), 6);
    let packing =
        "ROWS\n N z\n L r\nCOLUMNS\n a r 1\n b r 1\nRHS\n s r 1\nBOUNDS\n BV s a\n BV s b\nENDATA";
    assert_eq!(solve(packing).len(), 3);
}

#[test]
fn any_other_model_is_refused_by_name() {
    for (edits, expected) in [
        (
            &[("c         pack      1", "c pack 2")][..],
            "line 18, column 1: column \"c\" does not fit a cover problem: it has the coefficient 2 in row \"pack\"",
        ),
        (
            &[("    MARK", "*"), ("BV BOUND     b", "UP BOUND b 1")],
            "\"b\" does not fit a cover problem: it is continuous",
        ),
        (
            &[("BV BOUND     d", "UI BOUND d 5")],
            "\"d\" does not fit a cover problem: it may be above 1",
        ),
        (
            &[("BV BOUND     a", "LI BOUND a -1")],
            "\"a\" does not fit a cover problem: it may be negative",
        ),
        (&[("BV BOUND     a", "SC BOUND a 1")], "column \"a\" has a bound of type \"SC\""),
        (&[("a         range", "a         once")], "it is twice in row \"once\""),
        (&[("d         range", "a         cover")], "column \"a\": its entries are not together"),
        (&[("d         range", "d         ranch")], "there is no row \"ranch\""),
        (&[("Obj       3", "Obj       3,5")], "\"3,5\" is not a number"),
        (&[("ENDATA", "QUADOBJ\n a a 1\nENDATA")], "cannot hold the section QUADOBJ"),
        (&[("ENDATA\n", "")], "the model is cut short"),
    ] {
        let message = read_mps(edited(edits).as_bytes()).unwrap_err().to_string();
        assert!(message.contains(expected), "{edits:?} gave {message}");
    }
}

/// A small problem with every feature, and with names that no format can take.
fn random_problem(seed: u64) -> Named {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    let (primary, options) = (random.random_range(0..4), random.random_range(0..12));
    let mut builder = Builder::new(primary, 2).unwrap();
    for item in 0..primary {
        let lower = random.random_range(0..4);
        builder
            .set_bounds(
                item,
                lower..=(lower + random.random_range(0..4) * (seed as u32 % 2)).max(1),
            )
            .unwrap();
    }
    builder.set_base_cost(seed % 3).unwrap();
    for _ in 0..options {
        let mut entries = Vec::new();
        for item in 0..primary + 2 {
            let colour = (item >= primary && random.random_bool(0.7))
                .then(|| Colour::new(random.random_range(0..3)));
            let is_used = random.random_bool(if item == 0 { 0.8 } else { 0.35 });
            entries.extend(is_used.then_some(Entry { item: item.into(), colour }));
        }
        builder.add_option_with_cost(entries, Cost::new(random.random_range(-99..99), 1)).unwrap();
    }
    let name = |number: usize| ["", "cost", "RHS", "a |b:", "RHS", "*"][number % 6].to_owned();
    Named::numbered(builder.build()).rename(name, name)
}

#[test]
fn dlx_and_mps_read_back_with_the_same_solutions_and_costs() {
    let mut solvable = 0;
    for named in (0..400).map(random_problem) {
        let options = named.problem().option_count();
        let expected = priced(&named, options);
        for text in [Export::Dlx, Export::Mps].map(|to| exported(&named, to)) {
            let reading = Source::new(text.as_bytes()).unwrap().read_problem(None);
            assert_eq!(priced(&reading.expect(&text).named, options), expected, "{text}");
        }
        solvable += usize::from(expected.len() > 1);
    }
    assert!(solvable > 50, "only {solvable} had several solutions");
}

/// Appends each model of `clauses` that starts with `values`. A clause is listed under its last variable.
fn models(clauses: &[Vec<Vec<i32>>], values: &mut Vec<bool>, found: &mut Vec<Vec<bool>>) {
    let Some(due) = clauses.get(values.len()) else { return found.push(values.clone()) };
    for value in [false, true] {
        values.push(value);
        let holds = |&literal: &i32| values[literal.unsigned_abs() as usize - 1] == (literal > 0);
        if due.iter().all(|clause| clause.iter().any(holds)) {
            models(clauses, values, found);
        }
        values.pop();
    }
}

#[test]
fn cnf_has_one_model_for_each_solution() {
    for named in (0..200).map(random_problem) {
        let text = exported(&named, Export::Cnf);
        let lines = text.lines().filter(|line| !line.starts_with('c'));
        let mut lines =
            lines.map(|line| Vec::from_iter(line.split(' ').flat_map(str::parse::<i32>)));
        let header = lines.next().unwrap();
        assert_eq!(lines.clone().count(), header[1] as usize);
        let mut clauses = vec![Vec::new(); header[0] as usize];
        for mut clause in lines {
            assert_eq!(clause.pop(), Some(0));
            clauses
                [clause.iter().map(|literal| literal.unsigned_abs()).max().unwrap() as usize - 1]
                .push(clause);
        }
        let (options, mut found) = (named.problem().option_count(), Vec::new());
        models(&clauses, &mut Vec::new(), &mut found);
        let mut found = Vec::from_iter(
            found.iter().map(|model| Vec::from_iter((1..=options).filter(|n| model[n - 1]))),
        );
        let mut expected =
            Vec::from_iter(priced(&named, options).into_iter().map(|(_, options)| options));
        found.sort();
        expected.sort();
        assert_eq!(found, expected, "{text}");
    }
}

#[test]
fn gzip_is_unpacked_and_its_damage_is_noticed() {
    let gzip = |text: &str| {
        let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
        encoder.write_all(text.as_bytes()).unwrap();
        encoder.finish().unwrap()
    };
    assert_eq!(read_mps(&gzip(MODEL)[..]).unwrap(), read_mps(MODEL.as_bytes()).unwrap());
    assert_eq!(read_matrix(&gzip("1,0\n0,1")[..]).unwrap().problem().option_count(), 2);
    let packed = gzip(&"a\n".repeat(9000));
    assert_eq!(read_dlx(&packed[..]).unwrap().problem().option_count(), 8999);
    assert!(read_dlx(&packed[..packed.len() - 4]).unwrap_err().to_string().contains("gzip"));
}

#[cfg(feature = "containers")]
#[test]
fn numpy_files_of_any_type_and_order_are_read() {
    let saved = read_matrix(&include_bytes!("data/cover/matrix.npy")[..]).unwrap();
    assert_eq!(priced(&saved, 0).len(), 5);

    let npy = |dtype: &str, fortran: &str, shape: &str, data: Vec<u8>| {
        let header =
            format!("{{'descr': '{dtype}', 'fortran_order': {fortran}, 'shape': ({shape}), }}");
        let bytes = [b"\x93NUMPY\x01\0v\0", format!("{header:117}\n").as_bytes(), &data].concat();
        read_matrix(&bytes[..]).map_err(|why| why.to_string())
    };
    let expected = Ok(read_matrix(&b"110\n001"[..]).unwrap());
    assert_eq!(npy("|u1", "True", "2, 3", vec![1, 0, 1, 0, 0, 1]), expected);
    assert_eq!(
        npy(">i4", "False", "2, 3", [1, 1, 0, 0, 0, 1].map(i32::to_be_bytes).concat()),
        expected
    );
    assert_eq!(
        npy("<f8", "False", "2, 3", [1., 1., 0., -0., 0., 1.].map(f64::to_le_bytes).concat()),
        expected
    );
    for (dtype, shape, data, message) in [
        ("|u1", "2, 2", vec![1, 0, 2, 0], "matrix[1, 0] is neither 0 nor 1"),
        ("|u1", "2, 2", vec![1, 0, 1], "cut short"),
        ("|u1", "4,", vec![1; 4], "two dimensions"),
        ("|O", "1, 1", vec![], "astype(bool)"),
        ("<i8", "20000, 20000", vec![], "limit of 1 GiB"),
    ] {
        assert!(npy(dtype, "False", shape, data).unwrap_err().contains(message), "{message}");
    }
}

#[test]
fn sets_in_json_are_refused_as_such() {
    for text in [r#"{"sets": [[0, 1], [2]]}"#, "[[0,1],[2]]", "{\n  \"a\": [1, 2]\n}"] {
        let refusal = Source::new(text.as_bytes()).unwrap().read_problem(None).unwrap_err();
        assert!(refusal.to_string().starts_with("this is JSON"), "{text}");
    }
}

/// Gives its text again and again, at most `step` bytes at a time.
struct Cycle {
    text: &'static [u8],
    step: usize,
    given: usize,
}

impl Read for Cycle {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = buffer.len().min(self.step);
        for byte in &mut buffer[..length] {
            *byte = self.text[self.given % self.text.len()];
            self.given += 1;
        }
        Ok(length)
    }
}

#[test]
fn an_endless_stream_is_refused_at_its_first_fault() {
    for text in [&b"\0"[..], b"x", b"a a\n"] {
        let stream = || Cycle { text, step: usize::MAX, given: 0 };
        let [mut dlx, mut matrix, mut mps, mut job] = [(); 4].map(|()| stream());
        assert!(read_dlx(&mut dlx).is_err() && read_matrix(&mut matrix).is_err());
        assert!(read_mps(&mut mps).is_err() && pavane::cover::Job::read(&mut job).is_err());
        assert!([dlx, matrix, mps, job].iter().all(|stream| stream.given < 5 << 20), "{text:?}");
    }
}

#[test]
fn the_size_of_the_reads_changes_nothing() {
    let (items, options) =
        (&b"a bb long-name eight888 | x\n"[..], b"a x:1 |7\r\nbb long-name\neight888 x\n");
    let read = |step| {
        let options = Cycle { text: options, step, given: 0 }.take(3000 * options.len() as u64);
        read_dlx(items.chain(options)).unwrap()
    };
    let whole = read(usize::MAX);
    assert_eq!(whole.problem().entry_count(), 18_000);
    assert!([1, 7, 4096].iter().all(|&step| read(step) == whole));
}

#[test]
fn wrong_line_ends_and_titles_are_named() {
    let error = read_mps(MODEL.replace('\n', "\r").as_bytes()).unwrap_err();
    assert!(error.to_string().contains("not in CR alone"), "{error}");
    let error = read_matrix("My menu,,\ntea,cake,jam\n1,0,1\n".as_bytes()).unwrap_err();
    assert!(error.to_string().contains("before any title"), "{error}");
}

#[test]
fn names_of_every_length_read_alike_with_and_without_colours() {
    let names = Vec::from_iter((1..=18).map(|length| &"abcdefghijklmnopqr"[..length]));
    let entries =
        names.iter().flat_map(|item| names.iter().map(move |hue| format!("{item}:{hue}")));
    let entries =
        entries.chain(names.iter().flat_map(|item| [item.to_string(), format!("{item}:a:b")]));
    let options: String = entries.map(|entry| format!("p {entry}\n{entry} p\n")).collect();
    let text = format!("p | {}\n{options}", names.join(" "));
    assert!(exported(&read_dlx(text.as_bytes()).unwrap(), Export::Dlx) == text);
}

#[test]
fn a_name_that_starts_as_a_byte_order_mark_does_reads_back() {
    let named = read_dlx("\n\u{feff}a a\n\u{feff}a\n".as_bytes()).unwrap();
    assert_eq!(read_dlx(exported(&named, Export::Dlx).as_bytes()).unwrap(), named);
}
