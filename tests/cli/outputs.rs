//! What `--output` does to links, permissions and open streams, and what signals do to it.

use std::fs;
use std::io::Read;
use std::os::unix::fs::MetadataExt;
use std::time::Duration;

use tempfile::TempDir;

use crate::*;

/// Commands whose output is the same at every run, one for each way of writing.
const WRITERS: [&str; 7] = [
    "solve -f line in",
    "dedup -q in",
    "generate --seed 1 -f line",
    "print -q -f svg in",
    "model queens 4",
    "cover count -q 4.dlx",
    "tile -q tiling",
];

/// A folder with a puzzle `in`, a `tiling`, and the queens problems `4.dlx` and `30.dlx`.
struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        let folder = Self(TempDir::new().unwrap());
        folder.sh(&format!("echo {UNIQUE} > in; printf 'board 1x2\npiece d 1x2\n' > tiling"));
        folder.sh("$P model queens 4 > 4.dlx; $P model queens 30 > 30.dlx");
        folder
    }

    /// Starts a shell script in which `$P` is the program.
    fn start(&self, script: &str) -> Child {
        let mut shell = Command::new("sh");
        shell.args(["-c", script]).env("P", env!("CARGO_BIN_EXE_pavane")).current_dir(&self.0);
        shell.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
    }

    fn sh(&self, script: &str) -> Ran {
        finish(self.start(script))
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    fn metadata(&self, name: &str) -> fs::Metadata {
        fs::symlink_metadata(self.0.path().join(name)).unwrap()
    }

    /// Starts to solve into `out` after `preamble`, and returns once a record has been written.
    fn start_solving(&self, preamble: &str) -> Child {
        let mut child = self.start(&format!("{preamble} exec $P solve -q -f line -o out"));
        writeln!(child.stdin.as_mut().unwrap(), "{CLASH}").unwrap();
        child.stderr.as_mut().unwrap().read_exact(&mut [0]).unwrap();
        child
    }

    fn signal(&self, child: &Child, signal: &str) {
        assert_eq!(self.sh(&format!("kill -{signal} {}", child.id())).code, 0);
    }
}

#[test]
fn a_link_to_an_open_stream_is_written_through() {
    let folder = Folder::new();
    folder.sh("ln -s /proc/self/fd/1 one; ln -s one again; ln -s /proc/self/fd/3 three");
    for writer in WRITERS {
        let output = folder.sh(&format!("$P {writer}")).out;
        for script in [
            format!("echo before > log; ($P {writer} -o one; echo after) >> log"),
            format!("(echo before; $P {writer} -o again; echo after) > log"),
            format!("(echo before; $P {writer} -o one; echo after) | cat > log"),
            format!("echo before > log; ($P {writer} -o three; echo after >&3) 3>> log"),
        ] {
            folder.sh(&script);
            assert_eq!(folder.read("log"), format!("before\n{output}after\n"), "{script}");
        }
    }
    assert!(["one", "again", "three"].iter().all(|link| folder.metadata(link).is_symlink()));
}

#[test]
fn links_stay_links() {
    for writer in WRITERS {
        let folder = Folder::new();
        let output = folder.sh(&format!("$P {writer}")).out;
        folder.sh("mkdir d; ln -s ../new d/dangling; seq 300 > first; ln first second");
        folder.sh(&format!("umask 027; $P {writer} -o d/dangling; $P {writer} -o first"));
        assert!(folder.metadata("d/dangling").is_symlink());
        assert_eq!(folder.metadata("new").mode() & 0o777, 0o640);
        assert_eq!([folder.read("new"), folder.read("second")], [&*output; 2]);
        assert_eq!(folder.metadata("first").nlink(), 2);
    }
}

#[test]
fn a_file_is_writable_just_when_the_shell_finds_it_so() {
    let folder = Folder::new();
    let long = "é".repeat(127);
    folder.sh("echo old > locked; chmod 444 locked; ln -s loop loop");
    folder.sh("mkdir shut; echo old > shut/out; chmod 555 shut");
    for name in ["locked", "shut/out", "shut/new", &long, &long.repeat(2), "loop", "new/", "no/out"]
    {
        let ran = folder.sh(&format!("$P solve -f line in -o {name}"));
        let is_writable = folder.sh(&format!("true >> {name}")).code == 0;
        assert_eq!(ran.code, if is_writable { 0 } else { 2 }, "{name}: {}", ran.err);
        assert!(!is_writable || folder.read(name).trim() == SOLUTION);
    }
    assert_eq!(folder.metadata("locked").mode() & 0o777, 0o444);
    assert!(folder.sh(&format!("$P solve in missing -o {long}")).err.contains("é.partial"));
    folder.sh("chmod 755 shut");
}

#[test]
fn an_ordinary_file_is_replaced_at_one_stroke() {
    let folder = Folder::new();
    let ran = folder.sh("echo old > out; chmod 604 out; exec 3< out; $P solve in -o out; cat <&3");
    assert_eq!((&*ran.out, folder.metadata("out").mode() & 0o777), ("old\n", 0o604));
}

#[test]
fn a_failed_write_is_an_error_and_spares_the_old_file() {
    let folder = Folder::new();
    let ran = folder.sh("echo old > out; trap '' XFSZ; ulimit -f 1; $P model queens 30 -o out");
    assert_eq!((ran.code, &*folder.read("out")), (2, "old\n"));
    assert!(ran.err.contains("cannot write out: File too large"), "{}", ran.err);
}

#[test]
fn unfinished_results_are_set_aside_as_private_as_the_file() {
    let folder = Folder::new();
    folder.sh("printf 'board 20x20\npieces pentominoes any\n' > large");
    for command in [
        "cover count 30.dlx --timeout 20ms",
        "cover solve 30.dlx --all -f csv --timeout 20ms",
        "tile large --count --timeout 20ms",
        "generate --clues 17 -f csv --timeout 20ms",
    ] {
        let ran =
            folder.sh(&format!("rm -f out.*; echo old > out; chmod 600 out; $P {command} -o out"));
        assert_eq!((ran.code, &*folder.read("out")), (1, "old\n"), "{command}");
        assert_eq!(folder.metadata("out.partial").mode() & 0o777, 0o600, "{command}");
    }
}

#[test]
fn the_output_may_not_be_the_checkpoint_however_it_is_spelled() {
    let folder = Folder::new();
    folder.sh("mkdir d; ln -s . here; ln -s ck.partial link");
    for output in ["ck.partial", "d/../ck.partial", "here/ck.partial", "link", "ck"] {
        let ran = folder.sh(&format!("$P cover count 4.dlx --checkpoint ./ck.partial -o {output}"));
        assert_eq!((ran.code, folder.sh("test -e ck.partial").code), (2, 1), "{output}");
    }
    assert_eq!(folder.sh("$P model sudoku -o in < in").code, 2);
}

#[test]
fn a_killed_run_leaves_nothing() {
    let folder = Folder::new();
    let before = folder.sh("ls -A").out;
    let mut child = folder.start_solving("");
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(folder.sh("ls -A").out, before);
}

#[test]
fn a_hang_up_keeps_the_finished_records() {
    let folder = Folder::new();
    let mut child = folder.start_solving("");
    let _still_open = child.stdin.take();
    folder.signal(&child, "HUP");
    assert_eq!((finish(child).code, &*folder.read("out.partial")), (130, "none\n"));
}

#[test]
fn a_signal_that_was_ignored_stays_ignored() {
    let folder = Folder::new();
    let mut child = folder.start_solving("trap '' INT HUP;");
    ["INT", "HUP"].iter().for_each(|signal| folder.signal(&child, signal));
    writeln!(child.stdin.as_mut().unwrap(), "{UNIQUE}").unwrap();
    assert_eq!((finish(child).code, folder.read("out")), (1, format!("none\n{SOLUTION}\n")));
}

#[test]
fn a_signal_ends_a_run_whose_reader_has_stopped() {
    let folder = Folder::new();
    folder.sh(&format!("yes {UNIQUE} | head -5000 > many"));
    for command in ["solve many", "cover solve --all 30.dlx", "model queens 200"] {
        for reader_leaves in [false, true] {
            let mut child = folder.start(&format!("exec $P {command}"));
            child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
            std::thread::sleep(Duration::from_millis(100));
            folder.signal(&child, "TERM");
            let _stalled = child.stdout.take().filter(|_| !reader_leaves);
            assert_eq!(child.wait().unwrap().code(), Some(130), "{command}");
        }
    }
}
