//! The values of `native/protocol.ts`, which explains them. `e2e/conformance/schema.test.ts` holds the two together.
use crate::geometry::{Point, Rect};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::ops::Not;

pub const PROTOCOL_VERSION: u32 = 1;
pub const MAX_NODE_TEXT: usize = 4000;
pub const LONG_LIST: usize = 4000;

macro_rules! vocabulary {
    ($($name:ident { $($word:ident),* })*) => {
        $(
            #[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
            #[serde(rename_all = "kebab-case")]
            pub enum $name { $($word),* }
        )*

        /// Every word that this helper can say, for comparing with the schema.
        #[cfg(feature = "fixture")]
        pub fn vocabulary() -> serde_json::Value {
            serde_json::json!({ $(stringify!($name): [$($name::$word),*]),* })
        }
    };
}

vocabulary! {
    ErrorCode {
        BadRequest, Cancelled, Timeout, Gone, NotFound, Refused, Unsupported, NoDisplay, NoAccessibility, NoScreen,
        NoOcr, HelperDied, Failed
    }
    State {
        Showing, Disabled, Focusable, Focused, Editable, Readonly, Multiline, Secure, Checkable, Checked, Mixed,
        Pressed, Selectable, Selected, Multiselectable, Expandable, Expanded, Haspopup, Modal, Busy, Required,
        Invalid, Default, Vertical
    }
    WindowKind { Normal, Dialog, Popup, Tooltip, System, Desktop }
    WindowOp { Raise, Minimize, Close }
    Change { Children, State, Name, Value, Bounds, Focus, Selection, Loaded, Destroyed }
    InputKind { Key, Button, Corner }
    Grant { Granted, Denied, Unknown }
    Modifier { Control, Shift, Alt, Meta }
    Button { Left, Right }
    Scope { Visible, All }
    Layout { Line, Block }
}

#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct WindowInfo {
    pub id: u64,
    pub pid: i32,
    pub app: String,
    pub app_id: String,
    pub title: String,
    pub bounds: Rect,
    pub scale: f64,
    pub kind: WindowKind,
    pub owner: Option<u64>,
    pub modal: bool,
    pub focused: bool,
    pub minimized: bool,
    pub floating: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct Range {
    pub min: f64,
    pub max: f64,
    pub now: f64,
    pub step: f64,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Selection {
    pub text: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub from: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub format: Vec<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct TextRange {
    pub start: i64,
    pub end: i64,
}

#[derive(Debug, Clone, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Node {
    pub handle: String,
    pub parent: Option<String>,
    pub children: Vec<String>,
    pub child_count: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub children_key: Option<String>,
    pub role: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub subrole: Option<String>,
    pub name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub description: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub value: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub characters: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub searched: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub selection: Option<Selection>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub range: Option<Range>,
    pub states: Vec<State>,
    pub bounds: Option<Rect>,
    pub actions: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub labelled_by: Vec<String>,
    #[serde(skip_serializing_if = "Not::not")]
    pub web: bool,
    #[serde(skip_serializing_if = "Not::not")]
    pub clipped: bool,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub attributes: BTreeMap<&'static str, String>,
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Budget {
    pub scope: Scope,
    pub max_nodes: f64,
    pub budget_ms: f64,
    pub sought: Option<Vec<String>>,
}

#[derive(Debug, Deserialize)]
#[serde(untagged)]
pub enum NewValue {
    Text(String),
    Number(f64),
}

#[derive(Debug, Deserialize)]
#[serde(tag = "method", content = "params", rename_all = "camelCase", rename_all_fields = "camelCase")]
#[rustfmt::skip]
pub enum Call {
    Hello {},
    Permissions {},
    Automation { app_id: String, ask: bool },
    Displays {},
    Apps {},
    Windows {},
    Window { window: u64, op: WindowOp },
    Launch { app: String },
    Tree { window: u64, #[serde(flatten)] budget: Budget },
    Nodes { handles: Vec<String>, deep: bool, #[serde(flatten)] budget: Budget },
    Text { node: String, max_length: usize },
    Selection { node: String },
    Cell { node: String, row: u32, column: u32 },
    HitTest { window: u64, x: f64, y: f64 },
    Focused {},
    Release { handles: Vec<String> },
    Perform { node: String, action: String },
    SetValue { node: String, value: NewValue },
    Focus { node: String },
    Select { node: String, add: bool },
    SelectText { node: String, start: i64, end: i64 },
    Reveal { node: String },
    // Naming the deserialiser makes a missing field an error, where serde would take it for null.
    Watch { #[serde(deserialize_with = "Option::deserialize")] window: Option<u64> },
    WatchInput { on: bool },
    RecordInput { on: bool },
    Capture { window: u64, #[serde(deserialize_with = "Option::deserialize")] rects: Option<Vec<Rect>> },
    Recognize { width: usize, height: usize, rects: Vec<Rect>, layout: Layout, languages: Vec<String> },
    Pointer {},
    MovePointer(Point),
    Click { x: f64, y: f64, button: Button, count: u8, modifiers: Vec<Modifier> },
    Drag { from: Point, to: Point },
    Scroll { x: f64, y: f64, dx: f64, dy: f64 },
    Chord { key: String, modifiers: Vec<Modifier> },
    TypeText { text: String },
    ReleaseInput {},
}

#[derive(Debug, Serialize)]
#[serde(tag = "event", rename_all = "camelCase")]
pub enum Event {
    Node { handle: String, change: Change },
    Windows,
    Input { kind: InputKind, at: Point },
    Key { key: String, modifiers: Vec<Modifier>, time: f64 },
    Button { button: Button, down: bool, at: Point, modifiers: Vec<Modifier>, time: f64 },
    Lost { what: &'static str },
}
