use crate::error::Result;
use crate::protocol::ErrorCode;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

/// One request's deadline and cancellation, carried through all that it does.
pub struct Progress {
    deadline: Instant,
    cancelled: AtomicBool,
}

/// Keeps `Instant` arithmetic from overflowing on an absurd timeout.
const LONGEST_MS: f64 = 24.0 * 3600.0 * 1000.0;

const LAUNCH: Duration = Duration::from_secs(1);
const ASK_AGAIN: Duration = Duration::from_millis(100);

pub fn milliseconds(ms: f64) -> Duration {
    Duration::from_secs_f64(ms.clamp(0.0, LONGEST_MS) / 1000.0)
}

impl Progress {
    pub fn new(timeout: Duration) -> Self {
        Self { deadline: Instant::now() + timeout, cancelled: AtomicBool::new(false) }
    }

    pub fn cancel(&self) {
        self.cancelled.store(true, Ordering::SeqCst);
    }

    pub fn remaining(&self) -> Duration {
        self.deadline.saturating_duration_since(Instant::now())
    }

    pub fn check(&self) -> Result<()> {
        if self.cancelled.load(Ordering::SeqCst) {
            Err(ErrorCode::Cancelled.because("The request was cancelled."))
        } else if self.remaining().is_zero() {
            Err(ErrorCode::Timeout.because("The request's deadline passed."))
        } else {
            Ok(())
        }
    }

    /// An app that is launching says at once that it cannot answer, and soon can. One that hangs takes longer than
    /// `LAUNCH` to fail, and so is asked only once. For reading only: an action is never sent twice.
    pub fn while_launching<T>(&self, mut ask: impl FnMut() -> Result<T>) -> Result<T> {
        let until = Instant::now() + LAUNCH;
        loop {
            match ask() {
                Err(error) if error.code == ErrorCode::Timeout && Instant::now() < until => self.pause(ASK_AGAIN)?,
                answer => return answer,
            }
        }
    }

    pub fn pause(&self, time: Duration) -> Result<()> {
        std::thread::sleep(time.min(self.remaining()));
        self.check()
    }
}
