//! A back end for tests. Each Apple call becomes a line of JSON to the simulated Mac of `e2e/mac/simulator`, on the
//! Unix socket that is the first argument, so that all the rest of the helper runs as it does on a real one.
use crate::error::{AxError, AxResult, Result};
use crate::geometry::{Point, Rect};
use crate::lock;
use crate::protocol::{ErrorCode, vocabulary};
use crate::system::*;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::json;
use std::io::{BufRead, BufReader, Write};
use std::os::unix::net::UnixStream;
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex};
use std::time::Duration;

#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Element {
    pub element: i64,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Marker {
    marker: serde_json::Value,
}

struct Simulated {
    socket: String,
    /// A call has a connection to itself, so that one to a hung app holds up no other.
    idle: Mutex<Vec<BufReader<UnixStream>>>,
}

fn connect(socket: &str) -> BufReader<UnixStream> {
    BufReader::new(UnixStream::connect(socket).expect("the simulated Mac listens"))
}

pub fn run(serve: fn(Arc<dyn System>, Receiver<Signal>) -> !) {
    let socket = std::env::args().nth(1).expect("a socket, or --vocabulary");
    if socket == "--vocabulary" {
        return println!("{}", vocabulary());
    }
    let (sender, signals) = mpsc::channel();
    let mut stream = connect(&socket);
    writeln!(stream.get_mut(), "{}", json!(["signals"])).expect("the simulated Mac reads");
    std::thread::spawn(move || {
        for line in stream.lines().map_while(std::io::Result::ok) {
            let _ = sender.send(serde_json::from_str(&line).expect("a signal"));
        }
    });
    serve(Arc::new(Simulated { socket, idle: Mutex::default() }), signals)
}

impl Simulated {
    /// The request is the call's name and its arguments; the answer is `{"Ok": value}` or `{"Err": status}`.
    fn ax<T: DeserializeOwned>(&self, request: serde_json::Value) -> AxResult<T> {
        let idle = lock(&self.idle).pop();
        let mut stream = idle.unwrap_or_else(|| connect(&self.socket));
        stream.get_mut().write_all(format!("{request}\n").as_bytes()).expect("the simulated Mac reads");
        let mut line = String::new();
        stream.read_line(&mut line).expect("the simulated Mac answers");
        lock(&self.idle).push(stream);
        let answer: std::result::Result<T, i32> = serde_json::from_str(&line).expect("a well-formed answer");
        answer.map_err(|status| AxError { call: request[0].to_string(), status })
    }

    fn call<T: DeserializeOwned>(&self, request: serde_json::Value) -> Result<T> {
        Ok(self.ax(request)?)
    }
}

#[rustfmt::skip]
impl System for Simulated {
    fn trusted(&self) -> bool { self.call(json!(["trusted"])).unwrap_or(false) }
    fn may_capture(&self) -> bool { self.call(json!(["mayCapture"])).unwrap_or(false) }
    fn automation(&self, app_id: &str, ask: bool) -> Result<i32> { self.call(json!(["automation", app_id, ask])) }
    fn patience(&self) -> Duration { Duration::from_millis(self.call(json!(["patience"])).unwrap_or(0)) }

    fn displays(&self) -> Result<Vec<Display>> { self.call(json!(["displays"])) }
    fn apps(&self) -> Result<Vec<App>> { self.call(json!(["apps"])) }
    fn surfaces(&self) -> Result<Vec<Surface>> { self.call(json!(["surfaces"])) }
    fn installed(&self) -> Result<Vec<Bundle>> { self.call(json!(["installed"])) }
    fn open(&self, path: &str) -> Result<()> { self.call(json!(["open", path])) }
    fn activate(&self, pid: i32) -> bool { self.call(json!(["activate", pid])).unwrap_or(false) }

    fn application(&self, pid: i32) -> Element { Element { element: -i64::from(pid) } }
    fn keyboard_owner(&self) -> Option<i32> { self.call(json!(["keyboardOwner"])).ok() }
    fn surface_of(&self, window: &Element) -> Option<u32> { self.call(json!(["surfaceOf", window])).ok() }
    fn surface_at(&self, point: Point) -> Option<u32> { self.call(json!(["surfaceAt", point])).ok() }
    fn attributes(&self, of: &Element, names: &[&str]) -> AxResult<Vec<Value>> { self.ax(json!(["attributes", of, names])) }
    fn parameterized(&self, of: &Element, name: &str, with: &Value) -> AxResult<Value> { self.ax(json!(["parameterized", of, name, with])) }
    fn styles(&self, of: &Element, range: &Value, keys: &[&str]) -> AxResult<Vec<Vec<Value>>> { self.ax(json!(["styles", of, range, keys])) }
    fn runs_as_intel(&self, of: &Element) -> Option<bool> { self.call(json!(["runsAsIntel", of])).ok() }
    fn ends_of(&self, range: &Value) -> [Value; 2] { self.call(json!(["endsOf", range])).unwrap_or_default() }
    fn slice(&self, of: &Element, name: &str, start: usize, most: usize) -> AxResult<Vec<Element>> { self.ax(json!(["slice", of, name, start, most])) }
    fn count(&self, of: &Element, name: &str) -> AxResult<usize> { self.ax(json!(["count", of, name])) }
    fn actions(&self, of: &Element) -> AxResult<Vec<String>> { self.ax(json!(["actions", of])) }
    fn settable(&self, of: &Element, name: &str) -> AxResult<bool> { self.ax(json!(["settable", of, name])) }
    fn set(&self, of: &Element, name: &str, value: &Value) -> AxResult<()> { self.ax(json!(["set", of, name, value])) }
    fn perform(&self, on: &Element, action: &str) -> AxResult<()> { self.ax(json!(["perform", on, action])) }
    fn element_at(&self, app: &Element, point: Point) -> AxResult<Element> { self.ax(json!(["elementAt", app, point])) }
    fn observe(&self, pid: Option<i32>, names: &[&str]) -> AxResult<()> { self.ax(json!(["observe", pid, names])) }

    /// The simulated Mac paints nothing: each window is one shade of grey.
    fn capture(&self, surfaces: &[u32], display: &Display, area: Rect) -> Result<Bitmap> {
        let shade: u8 = self.ax(json!(["capture", surfaces])).map_err(|AxError { status, .. }| {
            let code = if status == -3801 { ErrorCode::NoScreen } else { ErrorCode::Failed };
            code.because(format!("The capture failed with {status}."))
        })?;
        let (width, height) = ((area.width * display.scale) as usize, (area.height * display.scale) as usize);
        Ok(Bitmap { width, height, bytes: [shade, shade, shade, 255].repeat(width * height) })
    }
    fn ocr_languages(&self) -> Result<Vec<String>> { self.call(json!(["ocrLanguages"])) }
    fn recognize(&self, grey: &Bitmap, languages: &[String], min_text_height: f64) -> Result<Vec<Observation>> {
        self.call(json!(["recognize", grey.width, grey.height, languages, min_text_height]))
    }

    fn layout(&self) -> Result<Vec<LayoutKey>> { self.call(json!(["layout"])) }
    fn post(&self, event: &InputEvent) -> Result<()> { self.call(json!(["post", event])) }
    fn pointer(&self) -> Result<Point> { self.call(json!(["pointer"])) }
    fn held(&self) -> Held { self.call(json!(["held"])).unwrap_or_default() }
    fn idle(&self) -> Duration { Duration::from_millis(self.call(json!(["idle"])).unwrap_or(0)) }
    fn tap_input(&self, on: bool) -> Result<()> { self.call(json!(["tapInput", on])) }
    fn may_listen(&self) -> bool { self.call(json!(["mayListen"])).unwrap_or(false) }
    fn tap_presses(&self, on: bool) -> Result<()> { self.call(json!(["tapPresses", on])) }
}
