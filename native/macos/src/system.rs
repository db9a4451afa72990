//! All that the helper asks of macOS: one method for each Apple call, and no decisions.
pub use crate::backend::{Element, Marker};
use crate::error::{AxResult, Result};
use crate::geometry::{Point, Rect};
use crate::protocol::Button;
use serde::{Deserialize, Serialize};
use std::time::{Duration, Instant};

/// An accessibility attribute's value.
#[derive(Debug, Clone, Default, PartialEq)]
#[cfg_attr(feature = "fixture", derive(Serialize, Deserialize), serde(untagged))]
#[rustfmt::skip]
pub enum Value {
    #[default]
    Missing,
    Bool(bool),
    Number(f64),
    Text(String),
    List(Vec<Value>),
    Element(Element),
    /// A place in a page's text, or a range between two, which only its app can read.
    Marker(Marker),
    Point(Point),
    Size { width: f64, height: f64 },
    /// In UTF-16 units.
    Range { location: i64, length: i64 },
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Display {
    pub id: u32,
    pub bounds: Rect,
    pub scale: f64,
    pub primary: bool,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct App {
    pub pid: i32,
    pub name: String,
    pub app_id: String,
    pub front: bool,
    /// Has a Dock icon and a menu bar.
    #[serde(skip_serializing)]
    pub regular: bool,
    /// Has neither, and may have menu bar extras.
    #[serde(skip_serializing)]
    pub accessory: bool,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Bundle {
    pub name: String,
    pub app_id: String,
    #[serde(skip_serializing)]
    pub path: String,
}

/// A row of the window server's list.
#[derive(Debug, Clone, PartialEq, Deserialize)]
pub struct Surface {
    pub id: u32,
    pub pid: i32,
    /// Empty without Screen Recording.
    pub title: String,
    pub bounds: Rect,
    pub layer: i32,
    pub alpha: f64,
}

/// What a key gives on the current layout.
#[derive(Debug, Clone, Deserialize)]
pub struct LayoutKey {
    pub code: u16,
    pub plain: String,
    pub shifted: String,
    pub command: String,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(tag = "type", rename_all = "camelCase")]
#[rustfmt::skip]
pub enum InputEvent {
    Move { at: Point },
    Drag { at: Point },
    Button { at: Point, button: Button, down: bool, clicks: u8, flags: u64 },
    /// In lines, and positive is up and left.
    Wheel { at: Point, vertical: i32, horizontal: i32 },
    /// `text` overrides what the key would give.
    Key { code: u16, down: bool, flags: u64, text: Option<String> },
}

#[derive(Debug, Default, Deserialize)]
pub struct Held {
    pub keys: Vec<u16>,
    pub buttons: Vec<Button>,
}

/// A line as Vision gives it: boxes run from 0 to 1, from the lower left.
#[derive(Debug, Clone, Deserialize)]
pub struct Observation {
    pub text: String,
    pub confidence: f64,
    pub bounds: Rect,
    /// One for each of `recognize::words(text)`, where Vision has it.
    pub words: Vec<Option<Rect>>,
}

/// Rows with no padding: BGRA from a capture, 8-bit grey for recognition.
#[derive(Debug, PartialEq)]
pub struct Bitmap {
    pub width: usize,
    pub height: usize,
    pub bytes: Vec<u8>,
}

#[derive(Debug, Deserialize)]
#[serde(untagged)]
#[rustfmt::skip]
pub enum Press {
    /// `text` is what the key types, which for a dead key is nothing.
    Key { code: u16, text: String },
    Button { button: Button, down: bool, at: Point },
}

/// What the recording tap heard, from the user or from a program.
#[derive(Debug, Deserialize)]
pub struct Heard {
    pub press: Press,
    pub flags: u64,
    /// Secure event input was on, as it is while a password field has the focus.
    pub secure: bool,
    #[serde(skip, default = "Instant::now")]
    pub time: Instant,
}

/// What the system tells unasked. `Key`, `Button` and `Move` are only ever the user's own.
#[derive(Debug)]
#[cfg_attr(feature = "fixture", derive(Deserialize), serde(tag = "signal", rename_all = "camelCase"))]
#[rustfmt::skip]
pub enum Signal {
    Notification { element: Element, name: String },
    Key { at: Point },
    Button { at: Point },
    Move { at: Point },
    Heard(Heard),
}

pub trait System: Send + Sync {
    fn trusted(&self) -> bool;
    fn may_capture(&self) -> bool;
    /// The status of `AEDeterminePermissionToAutomateTarget`.
    fn automation(&self, app_id: &str, ask: bool) -> Result<i32>;
    /// How long a healthy app takes at most to list its windows.
    fn patience(&self) -> Duration;

    fn displays(&self) -> Result<Vec<Display>>;
    fn apps(&self) -> Result<Vec<App>>;
    /// What is on screen, front to back.
    fn surfaces(&self) -> Result<Vec<Surface>>;
    fn installed(&self) -> Result<Vec<Bundle>>;
    fn open(&self, path: &str) -> Result<()>;
    fn activate(&self, pid: i32) -> bool;

    fn application(&self, pid: i32) -> Element;
    /// The app that keys go to, which under a floating panel is not the front one.
    fn keyboard_owner(&self) -> Option<i32>;
    fn surface_of(&self, window: &Element) -> Option<u32>;
    /// The surface that a click at this point would go to.
    fn surface_at(&self, point: Point) -> Option<u32>;
    /// One value for each name, in one message to the app.
    fn attributes(&self, element: &Element, names: &[&str]) -> AxResult<Vec<Value>>;
    fn parameterized(&self, element: &Element, name: &str, parameter: &Value) -> AxResult<Value>;
    /// For each run of one style in this range of text, a value for each key of the style or of its font.
    fn styles(&self, element: &Element, range: &Value, keys: &[&str]) -> AxResult<Vec<Vec<Value>>>;
    /// Whether the element's app runs as Intel code, which on Apple silicon it does under Rosetta.
    fn runs_as_intel(&self, element: &Element) -> Option<bool>;
    /// The two markers of a range of them, and `Missing` for any other value.
    fn ends_of(&self, range: &Value) -> [Value; 2];
    /// At most `most` of the elements that an attribute lists.
    fn slice(&self, element: &Element, name: &str, start: usize, most: usize) -> AxResult<Vec<Element>>;
    fn count(&self, element: &Element, name: &str) -> AxResult<usize>;
    fn actions(&self, element: &Element) -> AxResult<Vec<String>>;
    fn settable(&self, element: &Element, name: &str) -> AxResult<bool>;
    fn set(&self, element: &Element, name: &str, value: &Value) -> AxResult<()>;
    fn perform(&self, element: &Element, action: &str) -> AxResult<()>;
    fn element_at(&self, application: &Element, point: Point) -> AxResult<Element>;
    /// Replaces the observed app; `None` ends the notifications.
    fn observe(&self, pid: Option<i32>, notifications: &[&str]) -> AxResult<()>;

    /// These surfaces alone, in `area` of one display.
    fn capture(&self, surfaces: &[u32], display: &Display, area: Rect) -> Result<Bitmap>;
    fn ocr_languages(&self) -> Result<Vec<String>>;
    /// `min_text_height` is a share of the image's height.
    fn recognize(&self, grey: &Bitmap, languages: &[String], min_text_height: f64) -> Result<Vec<Observation>>;

    fn layout(&self) -> Result<Vec<LayoutKey>>;
    fn post(&self, event: &InputEvent) -> Result<()>;
    fn pointer(&self) -> Result<Point>;
    fn held(&self) -> Held;
    /// Since the last input event, the helper's own included.
    fn idle(&self) -> Duration;
    fn tap_input(&self, on: bool) -> Result<()>;
    /// Whether Input Monitoring is allowed. It asks a user who has never been asked.
    fn may_listen(&self) -> bool;
    /// Makes or ends the tap that only listens, and signals `Heard`.
    fn tap_presses(&self, on: bool) -> Result<()>;
}
