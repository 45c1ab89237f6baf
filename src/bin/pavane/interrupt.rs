//! Turns Ctrl-C, SIGTERM and SIGHUP into an orderly stop, or a prompt one where that cannot be.

use std::ffi::c_int;
use std::io::{self, Read};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, LazyLock, Mutex, PoisonError};
use std::time::{Duration, Instant};

use pavane::budget::{Cancel, Stop};
use signal_hook::consts::{SIGINT, SIGTERM};

/// The exit status after a signal.
pub const STATUS: u8 = 130;
/// How often a thread that waits looks for a signal.
const POLL: Duration = Duration::from_millis(50);
/// How long after a signal a stream may keep a write waiting. Within this time, too, further
/// signals count as the first: `timeout`, systemd and a closing terminal all send two at once.
const GRACE: Duration = Duration::from_millis(500);

#[cfg(unix)]
const SIGNALS: [c_int; 3] = [SIGINT, SIGTERM, signal_hook::consts::SIGHUP];
#[cfg(not(unix))]
const SIGNALS: [c_int; 2] = [SIGINT, SIGTERM];

/// What every signal sets.
#[derive(Default)]
struct Raised {
    /// Stays set. The program may set it too, to stop its own threads.
    cancel: Arc<AtomicBool>,
    /// Stays set.
    ever: Arc<AtomicBool>,
    /// Is cleared when it has been seen.
    anew: Arc<AtomicBool>,
}

static RAISED: LazyLock<Raised> = LazyLock::new(Raised::default);
/// Whether the command has taken on to stop by itself.
static IS_WATCHED: AtomicBool = AtomicBool::new(false);
/// The calls of [`blocking`] that are under way.
static BLOCKING: AtomicUsize = AtomicUsize::new(0);
static SHIELD: Mutex<()> = Mutex::new(());

/// Catches the signals, but for any that the caller has chosen to ignore, as `nohup` does.
pub fn install() -> io::Result<()> {
    // With no thread to spare, the signals are better left to end the process.
    if std::thread::Builder::new().spawn(enforce).is_ok() {
        for signal in SIGNALS.into_iter().filter(|&signal| !is_ignored(signal)) {
            for flag in [&RAISED.ever, &RAISED.anew, &RAISED.cancel] {
                signal_hook::flag::register(signal, flag.clone())?;
            }
        }
    }
    Ok(())
}

/// The flag that the signals raise. Until it is first asked for, they end the process at once;
/// from then on, the command must watch it.
pub fn flag() -> &'static Cancel {
    static FLAG: LazyLock<Cancel> = LazyLock::new(|| {
        IS_WATCHED.store(true, SeqCst);
        RAISED.cancel.clone().into()
    });
    &FLAG
}

/// Whether a signal has come.
pub fn was_signalled() -> bool {
    RAISED.ever.load(SeqCst)
}

/// Does `work` that another process can hold up for ever, such as writing to a pipe.
pub fn blocking<T>(work: impl FnOnce() -> T) -> T {
    BLOCKING.fetch_add(1, SeqCst);
    let outcome = work();
    BLOCKING.fetch_sub(1, SeqCst);
    outcome
}

/// Does `work` that no signal may cut short.
pub fn shielded<T>(work: impl FnOnce() -> T) -> T {
    let _held = SHIELD.lock().unwrap_or_else(PoisonError::into_inner);
    work()
}

/// Ends the process after a signal if the command cannot stop, or the user insists.
fn enforce() {
    while !was_signalled() {
        std::thread::sleep(POLL);
    }
    let first = Instant::now();
    let mut last_free = first;
    while IS_WATCHED.load(SeqCst) && last_free.elapsed() < GRACE {
        if RAISED.anew.swap(false, SeqCst) && first.elapsed() > GRACE {
            break;
        }
        if BLOCKING.load(SeqCst) == 0 {
            last_free = Instant::now();
        }
        std::thread::sleep(POLL);
    }
    shielded(|| signal_hook::low_level::exit(STATUS.into()));
}

#[cfg(unix)]
#[allow(unsafe_code, reason = "no safe call asks how a signal is handled")]
fn is_ignored(signal: c_int) -> bool {
    // SAFETY: all zeros is a valid `sigaction`, and with no new action the call only fills it in.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}

#[cfg(not(unix))]
fn is_ignored(_: c_int) -> bool {
    false
}

/// Reads a pipe or a terminal on a thread of its own, so that a signal can end the wait.
pub struct Interruptible {
    blocks: Receiver<io::Result<Vec<u8>>>,
    block: io::Cursor<Vec<u8>>,
}

impl Interruptible {
    const BLOCK_SIZE: usize = 1 << 16;

    pub fn new(mut source: impl Read + Send + 'static) -> io::Result<Self> {
        let (sender, blocks) = mpsc::sync_channel(8);
        std::thread::Builder::new().spawn(move || {
            let mut buffer = vec![0; Self::BLOCK_SIZE];
            loop {
                let block = source.read(&mut buffer).map(|length| buffer[..length].to_vec());
                if block.as_ref().is_ok_and(Vec::is_empty) || sender.send(block).is_err() {
                    break;
                }
            }
        })?;
        Ok(Self { blocks, block: io::Cursor::default() })
    }
}

impl Read for Interruptible {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.block.position() == self.block.get_ref().len() as u64 {
            if flag().is_raised() {
                return Err(io::Error::other(Stop::Cancelled));
            }
            match self.blocks.recv_timeout(POLL) {
                Ok(block) => self.block = io::Cursor::new(block?),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => break,
            }
        }
        self.block.read(buffer)
    }
}
