//! The `cover` commands, run as a user runs them.
#![cfg(feature = "cli")]

#[allow(dead_code, reason = "these tests need only the queens")]
#[path = "cover_long/problems.rs"]
mod problems;

use std::fs;
use std::io::{BufRead, BufReader, BufWriter};
use std::process::{Command, Stdio};
use std::time::Duration;

use tempfile::TempDir;

const PAVANE: &str = env!("CARGO_BIN_EXE_pavane");
const MENU: &str = "tea 1:2|cake | cup\ntea cup:B |2\ncake cup:B |3\ntea cake |9\n";

/// A folder in which to run commands.
struct Folder(TempDir);

/// A command's status, output and errors.
type Ran = (i32, String, String);

impl Folder {
    /// Holds `menu.dlx`, and `N.dlx` for each of the queens problems asked for.
    fn new(queens: &[usize]) -> Self {
        let folder = Self(TempDir::new().unwrap());
        folder.write("menu.dlx", MENU);
        for &n in queens {
            let file = fs::File::create(folder.0.path().join(format!("{n}.dlx"))).unwrap();
            pavane::cover::write_dlx(&problems::queens(&[n]), BufWriter::new(file)).unwrap();
        }
        folder
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.0.path().join(name), contents).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap_or_default()
    }

    fn command(&self, args: &str) -> Command {
        let mut command = Command::new(PAVANE);
        command.arg("cover").args(args.split(' ')).current_dir(&self.0);
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    fn run(&self, args: &str) -> Ran {
        let output = self.command(args).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
    }

    #[track_caller]
    fn output(&self, args: &str) -> String {
        let (status, output, errors) = self.run(args);
        assert_eq!(status, 0, "{errors}");
        output
    }

    #[track_caller]
    fn assert_fails(&self, args: &str, status: i32, message: &str) {
        let ran = self.run(args);
        assert!(ran.0 == status && ran.2.contains(message), "{ran:?}");
    }
}

#[test]
fn solutions_show_their_options_in_each_format() {
    let folder = Folder::new(&[]);
    folder.write("one.dlx", "=a b\x1b\nb\x1b |4\n=a\n");
    assert_eq!(folder.output("solve one.dlx"), "Solution 1, cost 4\n  1  b\\u{1b} |4\n  2  =a\n");
    assert_eq!(folder.output("solve one.dlx -f line"), "1 2\n");
    assert_eq!(
        folder.output("solve one.dlx -f csv"),
        "solution,cost,options,text\n1,4,1 2,\"b\\u{1b} |4; =a\"\n"
    );
    assert_eq!(
        folder.output("solve one.dlx -f jsonl"),
        "{\"solution\":1,\"cost\":4,\"options\":[1,2],\"text\":[\"b\\u001b |4\",\"=a\"]}\n"
    );
    assert_eq!(folder.output("solve menu.dlx -f line --all").lines().count(), 3);
    assert_eq!(folder.output("solve menu.dlx -f line --limit 2").lines().count(), 2);
}

#[test]
fn solutions_stream_until_the_reader_has_had_enough() {
    let folder = Folder::new(&[24]);
    let mut child = folder.command("solve 24.dlx --all -f line").spawn().unwrap();
    let first = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    assert_eq!(first.split(' ').count(), 24);
    let ended = child.wait_with_output().unwrap();
    assert!(ended.status.success() && ended.stderr.is_empty(), "{ended:?}");
}

#[test]
fn a_count_says_whether_it_is_exact() {
    let folder = Folder::new(&[8, 24]);
    for engine in ["auto", "dlx", "bitset", "memo"] {
        assert_eq!(folder.output(&format!("count 8.dlx --engine {engine}")), "92\n");
    }
    assert_eq!(folder.output("count 8.dlx --no-memo -f jsonl"), "{\"count\":92,\"exact\":true}\n");
    assert_eq!(folder.output("count 8.dlx --limit 5"), "at least 5\n");
    assert_eq!(folder.output("count 8.dlx --limit 5 -f line"), "5+\n");
    assert_eq!(folder.output("count 8.dlx --limit 5 -f csv"), "count,exact\n5,false\n");
    let (status, output, errors) = folder.run("count 24.dlx --timeout 20ms");
    assert!(status == 1 && output.starts_with("at least ") && errors.contains("timed out"));
}

#[test]
fn failures_have_their_status_and_reason() {
    let folder = Folder::new(&[]);
    folder.write("none.dlx", "a b\na\n");
    folder.write("bad.dlx", "a b\na c\n");
    folder.write("bits.txt", "1 0 1\n0 1 0\n");
    folder.write("bits.CSV", "1,0,1\n0,1,0\n");
    folder.assert_fails("count none.dlx", 0, "no option covers item b");
    folder.assert_fails("solve none.dlx", 1, "no option covers item b");
    folder.assert_fails("best none.dlx", 1, "no option covers item b");
    folder.assert_fails("count bad.dlx", 2, "bad.dlx: line 2, column 3: ");
    folder.assert_fails("count bits.txt", 2, "add --matrix");
    folder.assert_fails("count menu.dlx -o menu.dlx", 2, "it is also an input");
    assert_eq!(folder.output("count bits.txt --matrix"), "1\n");
    assert_eq!(folder.output("count bits.CSV"), "1\n");

    let huge = fs::File::create(folder.0.path().join("huge.dlx")).unwrap();
    huge.set_len(pavane::cover::MAX_INPUT_BYTES + 1).unwrap();
    folder.assert_fails("count huge.dlx", 2, "longer than the limit of 1 GiB");
}

#[test]
fn best_starts_with_the_least_cost() {
    let folder = Folder::new(&[]);
    assert_eq!(
        folder.output("best menu.dlx"),
        "5\n\nSolution 1, cost 5\n  1  tea cup:B |2\n  2  cake cup:B |3\n"
    );
    assert_eq!(folder.output("best menu.dlx -k 9 -f line"), "5: 1 2\n9: 3\n12: 2 3\n");
    assert!(folder.output("best menu.dlx -f jsonl").contains("\"cost\":5,\"proved\":true"));
    folder.write("signed.dlx", "a b\na |-2.5\nb |0.25\na b |1\n");
    assert_eq!(folder.output("best signed.dlx -k 2 -f line"), "-2.25: 1 2\n1: 3\n");
    assert!(folder.output("best signed.dlx -f jsonl").contains("\"cost\":-2.25,"));
    assert!(
        folder
            .output("best signed.dlx -f csv")
            .ends_with("1,-2.25,true,1 2,\"a |-2.5; b |0.25\"\n")
    );
}

#[test]
fn a_converted_problem_reads_back() {
    let folder = Folder::new(&[]);
    folder.output("convert menu.dlx --to mps -o menu.MPS");
    assert_eq!(folder.output("count menu.MPS"), "3\n");
    assert!(folder.output("best menu.MPS").starts_with("5\n"));
    assert_eq!(folder.output("convert menu.dlx --to dlx"), MENU);
    assert!(folder.output("convert menu.dlx --to cnf").contains("\np cnf 5 "));
    folder.write("menu.mps", MENU);
    folder.assert_fails("count menu.mps", 2, "expected a section of an MPS file");
}

#[test]
fn best_keeps_to_the_given_options() {
    let folder = Folder::new(&[]);
    assert_eq!(folder.output("best menu.dlx -k 9 --given 3 -j 2 -f line"), "9: 3\n12: 2 3\n");
    assert_eq!(folder.output("best menu.dlx --without 2 -f line"), "9: 3\n");
    folder.assert_fails("best menu.dlx --given 1,3", 1, "no solution");
    folder.assert_fails("best menu.dlx --given 4", 2, "--given names option 4");
}

#[test]
fn an_estimate_gives_a_range() {
    let folder = Folder::new(&[24]);
    let json = folder.output("estimate 24.dlx --timeout 100ms -f jsonl");
    let estimate: serde_json::Value = serde_json::from_str(&json).unwrap();
    let seconds = |bound: &str| estimate["seconds"][bound].as_f64().unwrap();
    assert!(seconds("low") < seconds("mean") && seconds("mean") < seconds("high"), "{json}");
    assert!(folder.output("estimate menu.dlx").starts_with("Solutions  exactly 3\n"));
}

/// Starts `args`, and waits until it has saved a checkpoint in `saved` that is not `old`.
fn start_and_await_checkpoint(folder: &Folder, args: &str, old: &str) -> std::process::Child {
    let mut child = folder.command(args).spawn().unwrap();
    while folder.read("saved") == old && child.try_wait().unwrap().is_none() {
        std::thread::sleep(Duration::from_millis(1));
    }
    child
}

#[test]
fn a_count_that_is_killed_again_and_again_ends_exact() {
    let folder = Folder::new(&[13]);
    let args = "count 13.dlx --engine dlx --checkpoint saved --checkpoint-interval 5ms";
    let mut kills = 0;
    let output = loop {
        let mut child = start_and_await_checkpoint(&folder, args, &folder.read("saved"));
        // The moment varies, and comes ever later so that a slow machine finishes too.
        std::thread::sleep(Duration::from_micros(kills * 1700 % 9000 + kills * kills * 100));
        child.kill().unwrap();
        let ended = child.wait_with_output().unwrap();
        if ended.status.success() {
            break ended.stdout;
        }
        assert!(ended.stdout.is_empty() || ended.stdout == b"73712\n", "{ended:?}");
        kills += 1;
        assert!(kills < 5000, "no progress: {ended:?}");
    };
    assert_eq!(output, b"73712\n");
    assert!(kills >= 3, "only {kills} kills");
}

#[cfg(unix)]
#[test]
fn a_signal_saves_and_reports_what_was_found() {
    let folder = Folder::new(&[24]);
    for signal in ["INT", "TERM"] {
        let child = start_and_await_checkpoint(
            &folder,
            "count 24.dlx --checkpoint saved",
            &folder.read("saved"),
        );
        let sent =
            Command::new("sh").args(["-c", &format!("kill -{signal} {}", child.id())]).status();
        assert!(sent.unwrap().success());
        let ended = child.wait_with_output().unwrap();
        assert_eq!(ended.status.code(), Some(130));
        let output = String::from_utf8(ended.stdout).unwrap();
        let found = output.trim().strip_prefix("at least ").unwrap();
        assert!(folder.read("saved").contains(&format!("\"solutions\":\"{found}\"")));
    }
}

#[test]
fn a_wrong_checkpoint_is_left_untouched() {
    let folder = Folder::new(&[8]);
    assert_eq!(folder.output("count 8.dlx --checkpoint saved"), "92\n");
    let saved = folder.read("saved");
    for (contents, reason) in [
        (saved.clone(), "it belongs to another problem"),
        (saved.replace("\"92\"", "\"93\""), "it is damaged"),
        (MENU.into(), "it is not a checkpoint"),
        (String::new(), "it is not a checkpoint"),
    ] {
        folder.write("saved", &contents);
        folder.assert_fails("count menu.dlx --checkpoint saved", 2, reason);
        assert_eq!(folder.read("saved"), contents);
    }
}

#[test]
fn jobs_are_split_counted_and_merged() {
    let folder = Folder::new(&[8]);
    folder.output("split 8.dlx --parts 3 --dir jobs");
    folder.assert_fails("split 8.dlx --parts 2 --dir jobs", 2, "it already holds jobs");
    fs::remove_file(folder.0.path().join("8.dlx")).unwrap();
    let mut listed = 0;
    for job in 1..=3 {
        folder.output(&format!("count jobs/{job}.job -o {job}.out"));
        listed += folder.output(&format!("solve jobs/{job}.job --all -f line")).lines().count();
    }
    assert_eq!(listed, 92);
    assert_eq!(folder.output("merge 3.out 1.out 2.out"), "92\n");
    folder.assert_fails("merge jobs", 2, "jobs holds no file whose name ends in .result");
    for job in 1..=3 {
        folder.write(&format!("jobs/{job}.result"), folder.read(&format!("{job}.out")));
    }
    folder.write("jobs/1.result.partial", "");
    assert_eq!(folder.output("merge jobs"), "92\n");
    folder.write("empty.out", "");
    folder.assert_fails("merge 1.out 3.out", 2, "missing the result of job 2 of 3");
    folder.assert_fails("merge 1.out empty.out 3.out", 2, "empty.out: it is damaged: it is empty");
    folder.assert_fails("merge jobs/1.job", 2, "jobs/1.job: it is a job, not a result");
}

#[cfg(unix)]
#[test]
fn the_slurm_script_in_the_docs_requeues_itself_and_counts_every_job() {
    let folder = Folder::new(&[8, 24]);
    let docs = include_str!("../docs/long-runs.md");
    let script = docs.split("```sh\n").find(|block| block.contains("#SBATCH")).unwrap();
    let script = script.split("```").next().unwrap();
    let start = |task: &str| {
        let programs = std::path::Path::new(PAVANE).parent().unwrap().display();
        let mock = format!("scontrol() {{ echo \"$@\"; }}; PATH='{programs}':$PATH\n{script}");
        let mut shell = Command::new("sh");
        shell.args(["-c", &mock]).current_dir(&folder.0).env("SLURM_ARRAY_TASK_ID", task);
        shell.envs([
            ("SLURM_ARRAY_TASK_COUNT", "2"),
            ("SLURM_CPUS_PER_TASK", "1"),
            ("SLURM_ARRAY_JOB_ID", "77"),
        ]);
        shell.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
    };
    folder.output("split 24.dlx --parts 1 --dir jobs");
    let mut task = start("1");
    while folder.read("jobs/1.checkpoint").is_empty() && task.try_wait().unwrap().is_none() {
        std::thread::sleep(Duration::from_millis(1));
    }
    Command::new("sh").args(["-c", &format!("kill -USR1 {}", task.id())]).status().unwrap();
    assert_eq!(task.wait_with_output().unwrap().stdout, b"requeue 77_1\n");
    assert_eq!(folder.read("jobs/1.result"), "");

    fs::remove_dir_all(folder.0.path().join("jobs")).unwrap();
    folder.output("split 8.dlx --parts 5 --dir jobs");
    assert!(["1", "2"].iter().all(|task| start(task).wait().unwrap().success()));
    assert_eq!(folder.output("merge jobs"), "92\n");
}

#[test]
#[ignore = "needs GNU parallel"]
fn gnu_parallel_runs_the_jobs() {
    let folder = Folder::new(&[10]);
    folder.output("split 10.dlx --parts 12 --dir jobs");
    let script = r#"seq 12 | parallel "$0" cover count --threads 1 jobs/{}.job | "$0" cover merge"#;
    let ran =
        Command::new("sh").args(["-c", script, PAVANE]).current_dir(&folder.0).output().unwrap();
    assert_eq!(ran.stdout, b"724\n", "{ran:?}");
}

#[test]
fn options_are_given_and_forbidden_by_their_numbers() {
    let folder = Folder::new(&[8]);
    assert_eq!(folder.output("solve menu.dlx --given 2 --without 1 --all -f line"), "2 3\n");
    assert_eq!(folder.output("count 8.dlx --given 1"), "4\n");
    assert_eq!(folder.output("count 8.dlx --without 1,2 --without 3"), "64\n");
    assert!(folder.output("estimate 8.dlx --given 2").starts_with("Solutions  exactly 8\n"));
    folder.assert_fails("solve menu.dlx --given 4", 2, "option 4, but the problem has 3 options");
    folder.assert_fails("solve menu.dlx --without 0", 2, "is not an option's number");
    folder.assert_fails("solve menu.dlx --given 1,3", 1, "2 of the given options have item tea");
    folder.assert_fails("solve 8.dlx --given 1,10", 1, "options 1 and 10 clash over item 0b8");
    folder.assert_fails("solve 8.dlx --given 1 --without 1", 1, "option 1 is in both");
}

#[test]
fn checkpoints_and_jobs_keep_to_their_givens() {
    let folder = Folder::new(&[8]);
    assert_eq!(folder.output("count 8.dlx --checkpoint saved --without 1,2"), "80\n");
    assert_eq!(folder.output("count 8.dlx --checkpoint saved --without 2,1,1"), "80\n");
    for other in ["", " --without 1", " --given 1,2"] {
        folder.assert_fails(&format!("count 8.dlx --checkpoint saved{other}"), 2, "other options");
    }
    for (dir, given) in [("a", 2), ("b", 3)] {
        folder.output(&format!("split 8.dlx --parts 2 --dir {dir} --given {given}"));
        for job in 1..=2 {
            folder.output(&format!("count {dir}/{job}.job -o {dir}/{job}.result"));
        }
    }
    assert_eq!([folder.output("merge a"), folder.output("merge b")], ["8\n", "16\n"]);
    folder.assert_fails("merge a/1.result b/2.result", 2, "another split");
    folder.assert_fails("count a/1.job --given 3", 2, "a job is counted whole");
}

#[test]
fn a_seed_gives_its_own_solution_every_time() {
    let folder = Folder::new(&[12]);
    let solve = |seed: u32| folder.output(&format!("solve 12.dlx -f line --seed {seed}"));
    assert_eq!(solve(1), solve(1));
    assert_ne!(solve(1), solve(2));
}

#[test]
fn why_names_the_items_in_each_format() {
    let folder = Folder::new(&[]);
    folder.write("seats.dlx", "=ann bob c\x1b | s t\n=ann s\nbob s\nbob t\nc\x1b s\n");
    let why = |format: &str| {
        let (status, output, errors) = folder.run(&format!("solve seats.dlx --why -f {format}"));
        assert_eq!((status, &*errors), (1, "pavane: no solution: 2 items cannot be covered\n"));
        output
    };
    assert!(why("text").ends_with("any one can:\n  =ann\n  c\\u{1b}\n"));
    assert_eq!(why("line"), "=ann c\\u{1b}\n");
    assert_eq!(why("csv"), "item,minimal\n'=ann,true\nc\\u{1b},true\n");
    assert_eq!(why("jsonl"), "{\"items\":[\"=ann\",\"c\\u001b\"],\"minimal\":true}\n");
    assert!(folder.output("solve menu.dlx --why -f csv").starts_with("solution,cost,"));
    assert_eq!(folder.run("solve menu.dlx --why --without 2,3 -f line").1, "cake\n");
}

#[test]
fn options_are_always_sometimes_or_never_used() {
    let folder = Folder::new(&[]);
    assert_eq!(folder.output("options menu.dlx --given 3 -f line"), "never\nsometimes\nalways\n");
    assert!(folder.output("options menu.dlx").starts_with("sometimes  1  tea cup:B |2\n"));
    let csv = folder.output("options menu.dlx --given 1,3 -f csv");
    assert!(csv.starts_with("option,usage,text\n1,never,tea cup:B |2\n"), "{csv}");
    folder.assert_fails("options menu.dlx --given 1,3", 0, "no solution");
}

#[test]
fn samples_go_by_their_seed() {
    let folder = Folder::new(&[8]);
    let sample = |seed: u32| folder.output(&format!("sample 8.dlx -n 9 -f line --seed {seed}"));
    assert_eq!((sample(1).lines().count(), sample(1)), (9, sample(1)));
    assert_ne!(sample(1), sample(2));
    assert_eq!(folder.output("sample menu.dlx -n 2 --given 1 -f line"), "1 2\n1 2\n");
    folder.assert_fails("sample menu.dlx", 0, "Seed ");
    folder.assert_fails("sample menu.dlx --without 2,3", 1, "no solution");
}

#[test]
fn the_help_of_every_command_opens_with_its_summary() {
    let help = |path: &[&str]| {
        String::from_utf8(Command::new(PAVANE).args(path).arg("-h").output().unwrap().stdout)
            .unwrap()
    };
    for parent in [&[][..], &["cover"]] {
        let listing = help(parent);
        let lines = listing.lines().skip_while(|line| *line != "Commands:").skip(1);
        let lines = lines.take_while(|line| !line.starts_with("  help"));
        for line in lines.filter(|line| !line.starts_with("   ")) {
            let (name, summary) = line.trim().split_once(' ').unwrap();
            let own = help(&[parent, &[name]].concat());
            assert!(own.starts_with(summary.trim()), "a `///` on options has replaced it: {own}");
        }
    }
}
