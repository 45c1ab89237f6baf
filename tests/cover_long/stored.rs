//! Checkpoints, jobs and results, and the samples that every release must still open.

use std::time::Duration;

use pavane::budget::Budget;
use pavane::cover::{
    Checkpoint, Count, Counter, Engine, Job, JobResult, Method, Named, Search, StoredError, merge,
    read_dlx, split,
};
use pavane::models::tiling::Tiling;

use crate::problems::{cancelled, data, named, queens, random};

/// Counts from the checkpoint in `file`, if it is not empty, and saves to it.
fn resume(counter: &Counter, file: &mut Vec<u8>) -> Result<Count, StoredError> {
    let from = (!file.is_empty()).then(|| Checkpoint::read(&file[..])).transpose()?;
    counter.count_saving(from, Duration::from_secs(1), |checkpoint| {
        file.clear();
        checkpoint.write(&mut *file).unwrap();
        Ok(())
    })
}

/// The results of the jobs, named by their numbers. Jobs and results both pass through their files.
fn results(problem: Named, jobs: usize) -> Vec<(String, JobResult)> {
    let count = |job: Job| {
        let (mut job_file, mut result_file) = (Vec::new(), Vec::new());
        job.write(&mut job_file).unwrap();
        let job = Job::read(&job_file[..]).unwrap();
        job.result(&job.counter().count()).write(&mut result_file).unwrap();
        (format!("{}.out", job.number()), JobResult::read_all(&result_file[..]).unwrap().remove(0))
    };
    split(problem, jobs, &Budget::default()).unwrap().into_iter().map(count).collect()
}

#[test]
fn a_count_that_is_stopped_again_and_again_ends_exact() {
    let boards = queens(&[10, 6, 11]);
    let methods = [Method::Auto, Method::Visit(Engine::Dlx), Method::Visit(Engine::Bitset)];
    let mut file = Vec::new();
    for round in 0.. {
        let counter =
            Counter::new(boards.problem()).method(methods[round % 3]).threads(1 + round % 2);
        let count = resume(&counter.budget(cancelled()), &mut file).unwrap();
        assert!(count.solutions <= (724 * 4 * 2680u32).into());
        if count.is_exact() {
            assert_eq!(count.solutions, (724 * 4 * 2680u32).into());
            assert!(round > 5, "only {round} stops");
            assert_eq!(resume(&Counter::new(boards.problem()), &mut file).unwrap(), count);
            break;
        }
    }
}

#[test]
fn every_checkpoint_of_a_count_leads_to_the_same_answer() {
    let board = queens(&[9]);
    let counter = Counter::new(board.problem()).method(Method::Visit(Engine::Dlx));
    let mut checkpoints = Vec::new();
    let save = |checkpoint: &Checkpoint| {
        checkpoints.push(checkpoint.clone());
        Ok::<_, StoredError>(())
    };
    assert_eq!(counter.count_saving(None, Duration::ZERO, save).unwrap().to_string(), "352");
    assert!(checkpoints.len() > 3);
    for checkpoint in checkpoints {
        let mut file = Vec::new();
        checkpoint.write(&mut file).unwrap();
        assert_eq!(resume(&Counter::new(board.problem()), &mut file).unwrap().to_string(), "352");
    }
}

#[test]
fn a_damaged_or_foreign_checkpoint_is_refused() {
    let sample = data("stored/v1.checkpoint");
    for place in 0..sample.trim_ascii().len() {
        let mut damaged = sample.clone();
        damaged[place] ^= 1;
        assert!(Checkpoint::read(&damaged[..]).is_err(), "byte {place} changed");
        assert!(Checkpoint::read(&sample[..place]).is_err(), "cut at {place}");
    }
    let mut file = sample.clone();
    let error = resume(&Counter::new(queens(&[8]).problem()), &mut file).unwrap_err();
    assert!(matches!(error, StoredError::OtherProblem) && file == sample);

    let later = String::from_utf8(sample).unwrap().replace("\"version\":1", "\"version\":2");
    assert!(matches!(Checkpoint::read(later.as_bytes()), Err(StoredError::TooNew(2))));
    let error = Checkpoint::read(&data("stored/v1-1.job")[..]).unwrap_err();
    assert_eq!(error.to_string(), "it is a job, not a checkpoint");
}

#[test]
fn the_samples_of_version_1_still_open() {
    let boards = queens(&[10, 6, 11]);
    let count = resume(&Counter::new(boards.problem()), &mut data("stored/v1.checkpoint"));
    assert_eq!(count.unwrap().solutions, (724 * 4 * 2680u32).into());

    let job = Job::read(&data("stored/v1-1.job")[..]).unwrap();
    assert_eq!(job.problem().items(), ["a", "b", "c", "x"]);
    let first = job.result(&job.counter().count());
    let second = JobResult::read_all(&data("stored/v1-2.result")[..]).unwrap().remove(0);
    let count = merge(&[("1".into(), first), ("2".into(), second)]).unwrap();
    assert_eq!(count.solutions, Search::new(job.problem().problem()).count().solutions.into());
}

/// Release 0.1 wrote these, of a problem with colours, multiplicities and options to simplify away.
#[test]
fn counts_that_the_first_release_began_end_alike_by_every_method() {
    let job = Job::read(&data("stored/mixed-1.job")[..]).unwrap();
    let other = JobResult::read_all(&data("stored/mixed-2.result")[..]).unwrap().remove(0);
    let visits = [Engine::Auto, Engine::Dlx, Engine::Bitset, Engine::Learn].map(Method::Visit);
    for method in visits.into_iter().chain([Method::Auto, Method::Memo]) {
        for threads in [1, 2] {
            let whole = Counter::new(job.problem().problem()).method(method).threads(threads);
            let count = resume(&whole, &mut data("stored/mixed.checkpoint")).unwrap();
            assert_eq!(count.to_string(), "5158", "{method:?}");

            let share = job.counter().method(method).threads(threads);
            let count = resume(&share, &mut data("stored/mixed-1.checkpoint")).unwrap();
            let results = [("1".into(), job.result(&count)), ("2".into(), other.clone())];
            assert_eq!(merge(&results).unwrap().to_string(), "5158", "{method:?}");
        }
    }
    let mut written = Vec::new();
    job.write(&mut written).unwrap();
    assert!(written == data("stored/mixed-1.job"));
}

#[test]
fn a_split_of_long_paths_adds_up_and_fills_every_job() {
    for (item, options, expected) in [("0:2|a", 400, "80201"), ("30|a", 60, "118264581564861424")] {
        let text = format!("{item}\n{}", "a\n".repeat(options));
        let jobs = split(read_dlx(text.as_bytes()).unwrap(), 8, &Budget::default()).unwrap();
        assert!(jobs.iter().all(|job| !job.subproblems().is_empty()));
        let result = |job: &Job| (String::new(), job.result(&job.counter().count()));
        assert_eq!(merge(&Vec::from_iter(jobs.iter().map(result))).unwrap().to_string(), expected);
    }
}

#[test]
fn the_jobs_of_a_split_add_up() {
    for seed in 0..120 {
        let problem =
            random(seed, 1 + seed as usize % 7, seed as usize % 41 / (1 + (seed as usize & 4) / 4));
        let expected = Search::new(&problem).count().solutions;
        let results = results(named(problem), 1 + seed as usize % 5);
        assert_eq!(merge(&results).unwrap().solutions, expected.into(), "seed {seed}");
    }
    let wide = read_dlx(format!("a b\n{}", "a\nb\n".repeat(70)).as_bytes()).unwrap();
    assert_eq!(merge(&results(wide, 2)).unwrap().to_string(), "4900");
}

#[test]
fn the_jobs_of_a_split_are_about_equal_and_repeatable() {
    let split = || split(queens(&[10]), 4, &Budget::default()).unwrap();
    let nodes = |job: &Job| {
        let search = Search::new(job.problem().problem()).engine(Engine::Dlx);
        search.resume(job.subproblems().to_vec()).count().nodes
    };
    let jobs = split();
    let nodes: Vec<_> = jobs.iter().map(nodes).collect();
    assert!(*nodes.iter().max().unwrap() * 4 < nodes.iter().min().unwrap() * 5, "{nodes:?}");
    assert_eq!(split()[2].subproblems(), jobs[2].subproblems());
}

#[test]
fn a_split_leaves_no_large_piece_whole_though_most_probes_die_early() {
    let tiling = Tiling::read("board 6x10\npieces pentominoes".as_bytes()).unwrap();
    let jobs = split(tiling.model(), 100, &Budget::default()).unwrap();
    let pieces = jobs.iter().flat_map(Job::subproblems);
    let shallow = pieces.filter(|piece| piece.taken.len() <= 1 && piece.excluded.is_empty());
    for piece in shallow {
        let search = Search::new(jobs[0].problem().problem()).within(piece);
        assert!(search.limit(100).count().solutions < 100, "{piece:?} has 1% of the 9,356");
    }
}

#[test]
fn a_merge_refuses_the_wrong_results_by_name() {
    let right = results(queens(&[6]), 3);
    let refusal = |last: (String, JobResult)| {
        merge(&[last, right[0].clone(), right[1].clone()]).unwrap_err().to_string()
    };
    assert_eq!(
        merge(&right[1..2]).unwrap_err().to_string(),
        "missing the results of jobs 1, 3 of 3"
    );
    assert_eq!(
        refusal(("copy".into(), right[1].1.clone())),
        "2.out repeats job 2, whose result is also in copy"
    );
    assert_eq!(
        refusal(results(queens(&[5]), 3).remove(2)),
        "3.out belongs to another problem or another split than 1.out"
    );
    let job = split(queens(&[6]), 3, &Budget::default()).unwrap().remove(2);
    assert_eq!(
        refusal(("short".into(), job.result(&job.counter().limit(0).count()))),
        "short is unfinished: job 3 was cut short, so count it again"
    );
}
