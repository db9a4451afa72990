//! The real back end. The main thread runs the run loop that observers, the event taps and `NSWorkspace` need.
mod element;
mod events;
mod layout;
mod screen;
mod taps;
mod values;
mod workspace;

use crate::error::{AxResult, Error, Result};
use crate::geometry::{Point, Rect};
use crate::lock;
use crate::protocol::ErrorCode;
use crate::system::{
    App, Bitmap, Bundle, Display, Held, InputEvent, LayoutKey, Observation, Signal, Surface, System, Value,
};
use dispatch2::DispatchQueue;
pub use element::Element;
use element::Observer;
use objc2::rc::autoreleasepool;
use objc2_application_services::AXIsProcessTrusted;
use objc2_core_foundation::{CFRetained, CFRunLoop, CFRunLoopRunResult, kCFRunLoopDefaultMode};
use objc2_core_graphics::CGMainDisplayID;
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex, OnceLock};
use std::time::Duration;
pub use values::Marker;

/// How long one message to an app may take. The system's default is six seconds.
const MESSAGING_TIMEOUT_SECONDS: f32 = 1.5;
/// A healthy app lists its windows in a few milliseconds, and one that has been napping in a hundred.
const PATIENCE: Duration = Duration::from_millis(250);
/// The main thread's autorelease pool is drained this often.
const RUN_LOOP_TURN_SECONDS: f64 = 10.0;

static SIGNALS: OnceLock<Sender<Signal>> = OnceLock::new();

fn signal(signal: Signal) {
    if let Some(signals) = SIGNALS.get() {
        let _ = signals.send(signal);
    }
}

fn null_from(call: &str) -> Error {
    ErrorCode::Failed.because(format!("{call} returned NULL."))
}

fn main_loop() -> CFRetained<CFRunLoop> {
    CFRunLoop::main().expect("CFRunLoopGetMain never returns NULL")
}

fn on_main<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    let mut result = None;
    DispatchQueue::main().exec_sync(|| result = Some(work()));
    result.expect("dispatch_sync runs its block before it returns")
}

#[derive(Default)]
struct Mac {
    observer: Mutex<Option<Observer>>,
}

pub fn run(serve: fn(Arc<dyn System>, Receiver<Signal>) -> !) {
    // Connects to the window server. In a process that is not an app, ScreenCaptureKit aborts without that.
    CGMainDisplayID();
    // The first use subscribes to the news of apps that start, end and come to the front.
    autoreleasepool(|_| workspace::apps());
    // Only on the system-wide element does the timeout reach every element.
    if let Err(error) = Element::system_wide().set_timeout(MESSAGING_TIMEOUT_SECONDS) {
        eprintln!("{} returned {}.", error.call, error.status);
    }
    let (sender, signals) = mpsc::channel();
    SIGNALS.get_or_init(|| sender);
    std::thread::spawn(move || serve(Arc::new(Mac::default()), signals));
    loop {
        // SAFETY: the mode is a constant.
        let ended =
            autoreleasepool(|_| CFRunLoop::run_in_mode(unsafe { kCFRunLoopDefaultMode }, RUN_LOOP_TURN_SECONDS, false));
        // A run loop with nothing to wait for returns at once, and must not spin.
        if ended == CFRunLoopRunResult::Finished {
            std::thread::sleep(Duration::from_millis(10));
        }
    }
}

/// The window server tells the titles of other apps' windows only to a process with Screen Recording.
fn sees_titles() -> bool {
    let host = std::os::unix::process::parent_id() as i32;
    workspace::surfaces()
        .is_ok_and(|all| all.iter().any(|one| one.layer == 0 && one.pid != host && !one.title.is_empty()))
}

#[rustfmt::skip]
impl System for Mac {
    // SAFETY: it takes nothing and only reads.
    fn trusted(&self) -> bool { unsafe { AXIsProcessTrusted() } }
    fn may_capture(&self) -> bool { autoreleasepool(|_| screen::may_capture(sees_titles)) }
    fn automation(&self, app_id: &str, ask: bool) -> Result<i32> { workspace::automation(app_id, ask) }
    fn patience(&self) -> Duration { PATIENCE }

    fn displays(&self) -> Result<Vec<Display>> { workspace::displays() }
    fn apps(&self) -> Result<Vec<App>> { Ok(autoreleasepool(|_| workspace::apps())) }
    fn surfaces(&self) -> Result<Vec<Surface>> { workspace::surfaces() }
    fn installed(&self) -> Result<Vec<Bundle>> { Ok(autoreleasepool(|_| workspace::installed())) }
    fn open(&self, path: &str) -> Result<()> { workspace::open(path) }
    fn activate(&self, pid: i32) -> bool { autoreleasepool(|_| workspace::activate(pid)) }

    fn application(&self, pid: i32) -> Element { Element::application(pid) }
    fn keyboard_owner(&self) -> Option<i32> { Element::system_wide().focused_pid() }
    fn surface_of(&self, window: &Element) -> Option<u32> { window.surface() }
    fn surface_at(&self, point: Point) -> Option<u32> { Element::system_wide().at(point).ok()?.surface() }
    fn attributes(&self, of: &Element, names: &[&str]) -> AxResult<Vec<Value>> { autoreleasepool(|_| of.attributes(names)) }
    fn parameterized(&self, of: &Element, name: &str, with: &Value) -> AxResult<Value> { of.parameterized(name, with) }
    fn styles(&self, of: &Element, range: &Value, keys: &[&str]) -> AxResult<Vec<Vec<Value>>> { autoreleasepool(|_| of.styles(range, keys)) }
    fn runs_as_intel(&self, of: &Element) -> Option<bool> { autoreleasepool(|_| workspace::runs_as_intel(of.pid()?)) }
    fn ends_of(&self, range: &Value) -> [Value; 2] { values::ends_of(range) }
    fn slice(&self, of: &Element, name: &str, start: usize, most: usize) -> AxResult<Vec<Element>> { of.slice(name, start, most) }
    fn count(&self, of: &Element, name: &str) -> AxResult<usize> { of.count(name) }
    fn actions(&self, of: &Element) -> AxResult<Vec<String>> { of.actions() }
    fn settable(&self, of: &Element, name: &str) -> AxResult<bool> { of.settable(name) }
    fn set(&self, of: &Element, name: &str, value: &Value) -> AxResult<()> { of.set(name, value) }
    fn perform(&self, on: &Element, action: &str) -> AxResult<()> { on.perform(action) }
    fn element_at(&self, application: &Element, point: Point) -> AxResult<Element> { application.at(point) }
    fn observe(&self, pid: Option<i32>, notifications: &[&str]) -> AxResult<()> {
        let mut observer = lock(&self.observer);
        let old = observer.take();
        on_main(move || drop(old));
        *observer = pid.map(|pid| Observer::start(pid, notifications)).transpose()?;
        Ok(())
    }

    fn capture(&self, surfaces: &[u32], display: &Display, area: Rect) -> Result<Bitmap> {
        if !self.may_capture() {
            let message = "Screen Recording is not granted (CGPreflightScreenCaptureAccess returned false).";
            return Err(ErrorCode::NoScreen.because(message));
        }
        autoreleasepool(|_| screen::capture(surfaces, display, area))
    }
    fn ocr_languages(&self) -> Result<Vec<String>> { autoreleasepool(|_| screen::ocr_languages()) }
    fn recognize(&self, grey: &Bitmap, languages: &[String], min_text_height: f64) -> Result<Vec<Observation>> {
        autoreleasepool(|_| screen::recognize(grey, languages, min_text_height))
    }

    fn layout(&self) -> Result<Vec<LayoutKey>> { on_main(layout::current) }
    fn post(&self, event: &InputEvent) -> Result<()> { events::post(event) }
    fn pointer(&self) -> Result<Point> { events::pointer() }
    fn held(&self) -> Held { events::held() }
    fn idle(&self) -> Duration { events::idle() }
    fn tap_input(&self, on: bool) -> Result<()> { on_main(|| taps::watch(on)) }
    fn may_listen(&self) -> bool { taps::may_listen() }
    fn tap_presses(&self, on: bool) -> Result<()> { on_main(|| taps::record(on)) }
}
