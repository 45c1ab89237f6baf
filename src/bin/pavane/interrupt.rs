//! Turns Ctrl-C and SIGTERM into an orderly stop.

use std::io::{self, Read};
use std::sync::atomic::AtomicBool;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use pavane::budget::{Cancel, Stop};
use signal_hook::consts::{SIGINT, SIGTERM};

/// The flag that the signals raise. Until it is first asked for, they end the process at once;
/// from then on, the command must watch it.
pub fn flag() -> &'static Cancel {
    static FLAG: LazyLock<Cancel> = LazyLock::new(|| {
        let flag = Arc::<AtomicBool>::default();
        for signal in [SIGINT, SIGTERM] {
            signal_hook::flag::register(signal, flag.clone()).expect("these signals can be caught");
        }
        flag.into()
    });
    &FLAG
}

/// Reads a pipe or a terminal on a thread of its own, so that a signal can end the wait.
pub struct Interruptible {
    blocks: Receiver<io::Result<Vec<u8>>>,
    block: io::Cursor<Vec<u8>>,
}

impl Interruptible {
    const BLOCK_SIZE: usize = 1 << 16;
    const PATIENCE: Duration = Duration::from_millis(50);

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
            match self.blocks.recv_timeout(Self::PATIENCE) {
                Ok(block) => self.block = io::Cursor::new(block?),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => break,
            }
        }
        self.block.read(buffer)
    }
}
