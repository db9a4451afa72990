//! Requests in, replies out. Each request has a thread of its own, so an app that hangs holds up only its own.
use crate::dispatch::{Answer, Helper};
use crate::error::{Error, Result};
use crate::progress::{Progress, milliseconds};
use crate::protocol::{Call, ErrorCode, Event};
use crate::system::{Signal, System};
use crate::{frames, lock};
use serde::Deserialize;
use serde_json::{Value, json};
use std::collections::HashMap;
use std::io::{self, ErrorKind};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex};
use std::thread;

type Outcome = Result<Answer>;

struct Running {
    progress: Arc<Progress>,
    outcome: Sender<Outcome>,
}

/// Read apart from the rest, since JavaScript can send text that Rust cannot hold: half of a surrogate pair.
#[derive(Deserialize)]
struct Envelope {
    id: Option<u64>,
    cancel: Option<u64>,
}

type Requests = Arc<Mutex<HashMap<u64, Running>>>;

fn send(message: &Value, pixels: &[u8]) -> io::Result<()> {
    frames::write(&mut io::stdout().lock(), message.to_string().as_bytes(), pixels)
}

/// A write fails only when the host has gone, and then the input ends too.
pub fn emit(event: Event) {
    let _ = send(&json!(event), &[]);
}

fn reply(id: u64, outcome: Outcome) {
    let sent = match outcome {
        Ok(Answer { result, pixels }) => send(&json!({ "id": id, "result": result }), &pixels),
        Err(error) => send(&json!({ "id": id, "error": error }), &[]),
    };
    if let Err(error) = sent
        && error.kind() == ErrorKind::InvalidData
    {
        reply(id, Err(ErrorCode::Failed.because(error.to_string())));
    }
}

fn parse(message: &Value) -> Result<(Call, f64)> {
    let bad = |why: String| ErrorCode::BadRequest.because(format!("The request {} is bad: {why}.", message["method"]));
    let timeout = message["timeoutMs"].as_f64().ok_or_else(|| bad("it has no timeoutMs".into()))?;
    let call = Call::deserialize(message).map_err(|error: serde_json::Error| bad(error.to_string()))?;
    Ok((call, timeout))
}

fn overdue(method: &Value) -> Error {
    ErrorCode::Timeout.because(format!("{method} was not done by its deadline: the app may not be answering."))
}

/// The first of the result, the cancellation and the deadline is the one reply.
fn start(helper: &Arc<Helper>, requests: &Requests, id: u64, message: &Value, pixels: Vec<u8>) {
    let (call, timeout) = match parse(message) {
        Ok(parsed) => parsed,
        Err(error) => return reply(id, Err(error)),
    };
    let progress = Arc::new(Progress::new(milliseconds(timeout)));
    let (outcome, first) = mpsc::channel();
    lock(requests).insert(id, Running { progress: progress.clone(), outcome: outcome.clone() });
    let (helper, requests, method) = (helper.clone(), requests.clone(), message["method"].clone());
    let remaining = progress.remaining();
    thread::spawn(move || {
        let served = catch_unwind(AssertUnwindSafe(|| helper.serve(call, pixels, &progress)));
        let _ = outcome.send(served.unwrap_or_else(|_| Err(ErrorCode::Failed.because("The helper panicked."))));
    });
    thread::spawn(move || {
        let outcome = first.recv_timeout(remaining).unwrap_or_else(|_| Err(overdue(&method)));
        lock(&requests).remove(&id);
        reply(id, outcome);
    });
}

fn cancel(running: &Running) {
    running.progress.cancel();
    let _ = running.outcome.send(Err(ErrorCode::Cancelled.because("The request was cancelled.")));
}

fn read_requests(helper: &Arc<Helper>, requests: &Requests) -> io::Result<()> {
    let mut input = io::stdin().lock();
    while let Some(frame) = frames::read(&mut input)? {
        let Envelope { id, cancel: cancelled } = serde_json::from_slice(&frame.json)?;
        if let Some(id) = cancelled {
            lock(requests).get(&id).map(cancel);
        } else if let Some(id) = id {
            match serde_json::from_slice(&frame.json) {
                Ok(message) => start(helper, requests, id, &message, frame.pixels),
                Err(error) => reply(id, Err(ErrorCode::BadRequest.because(format!("The request is bad: {error}.")))),
            }
        }
    }
    Ok(())
}

/// Serves until the input ends, lets go of all that it holds, and ends the process.
pub fn serve(system: Arc<dyn System>, signals: Receiver<Signal>) -> ! {
    let helper = Helper::start(system, signals);
    let requests = Requests::default();
    let ending = read_requests(&helper, &requests);
    lock(&requests).values().for_each(cancel);
    helper.finish();
    if let Err(error) = &ending {
        eprintln!("The helper's input is damaged: {error}");
    }
    std::process::exit(i32::from(ending.is_err()))
}
