//! Farthing's helper for macOS: serves `native/protocol.ts` on its standard streams.
//!
//! Only `apple` calls the system. Everything else reaches it through `system::System`, and so runs anywhere.

#[cfg(all(feature = "fixture", not(debug_assertions)))]
compile_error!("The fixture back end is for tests, and must stay out of release builds.");
#[cfg(not(any(feature = "fixture", target_os = "macos")))]
compile_error!("This helper is for macOS. On other systems, build it with `--features fixture`.");

#[cfg(not(feature = "fixture"))]
#[path = "apple/mod.rs"]
mod backend;
#[cfg(feature = "fixture")]
#[path = "fixture.rs"]
mod backend;

mod ax;
mod capture;
mod dispatch;
mod error;
mod frames;
mod geometry;
mod input;
mod launch;
mod progress;
mod protocol;
mod recognize;
mod server;
mod system;
mod watch;
mod windows;

use std::sync::{Mutex, MutexGuard, PoisonError};

/// A panic fails one request, and must not take the later ones with it.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn main() {
    backend::run(server::serve);
}
