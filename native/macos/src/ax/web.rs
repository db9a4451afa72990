//! Electron and Chromium apps build the tree of their pages only when asked to, and take a while over it.
use crate::error::{AxResult, unless_refused};
use crate::lock;
use crate::system::{System, Value};
use std::collections::HashMap;
use std::sync::Mutex;
use std::time::{Duration, Instant};

const MANUAL: &str = "AXManualAccessibility";
/// VoiceOver's switch. It makes windows animate when moved, so only browsers get it, and only for a while.
const ENHANCED: &str = "AXEnhancedUserInterface";
const BROWSERS: &[&str] = &[
    "com.google.Chrome",
    "org.chromium.",
    "com.microsoft.edgemac",
    "com.brave.Browser",
    "com.vivaldi.",
    "com.operasoftware.",
    "company.thebrowser.",
    "org.mozilla.",
];
/// The tree comes about two seconds after the switch.
const BUILT_WITHIN: Duration = Duration::from_secs(3);

#[derive(Clone, Copy)]
struct Switch {
    name: &'static str,
    at: Instant,
}

#[derive(Default)]
pub struct WebSwitches {
    /// `None` for an app that has no switch, or had it on already.
    apps: Mutex<HashMap<i32, Option<Switch>>>,
}

fn turn_on(system: &dyn System, pid: i32, app_id: &str) -> AxResult<Option<Switch>> {
    let app = system.application(pid);
    let switched = |name| Some(Switch { name, at: Instant::now() });
    let is_on = |name| Ok(unless_refused(system.attributes(&app, &[name]))? == Some(vec![Value::Bool(true)]));
    if is_on(MANUAL)? {
        return Ok(None);
    }
    if unless_refused(system.set(&app, MANUAL, &Value::Bool(true)))?.is_some() {
        return Ok(switched(MANUAL));
    }
    if !BROWSERS.iter().any(|prefix| app_id.starts_with(prefix)) || is_on(ENHANCED)? {
        return Ok(None);
    }
    // Apps take this one and still answer "not implemented".
    unless_refused(system.set(&app, ENHANCED, &Value::Bool(true)))?;
    Ok(switched(ENHANCED))
}

impl WebSwitches {
    /// Asks the app for its tree, once. Answers with the time until which that tree may still be on its way.
    pub fn wake(&self, system: &dyn System, pid: i32, app_id: &str) -> AxResult<Option<Instant>> {
        let known = lock(&self.apps).get(&pid).copied();
        let switch = known.map_or_else(|| turn_on(system, pid, app_id), Ok)?;
        let switch = *lock(&self.apps).entry(pid).or_insert(switch);
        Ok(switch.map(|switch| switch.at + BUILT_WITHIN))
    }

    pub fn put_back(&self, system: &dyn System) {
        let apps = std::mem::take(&mut *lock(&self.apps));
        for (pid, _) in apps.iter().filter(|(_, switch)| switch.is_some_and(|switch| switch.name == ENHANCED)) {
            let _ = system.set(&system.application(*pid), ENHANCED, &Value::Bool(false));
        }
    }
}
