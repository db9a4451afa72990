//! Event taps: one watches for the user's input, and one records a demonstration. Use them on the main thread.
use super::events::OURS;
use super::{main_loop, null_from, signal, values};
use crate::error::Result;
use crate::protocol::{Button, ErrorCode};
use crate::system::{Heard, Press, Signal};
use objc2_core_foundation::{CFMachPort, CFRetained, kCFRunLoopDefaultMode};
use objc2_core_graphics::{
    CGEvent, CGEventField, CGEventTapLocation, CGEventTapOptions, CGEventTapPlacement, CGEventTapProxy, CGEventType,
    CGPreflightListenEventAccess, CGRequestListenEventAccess,
};
use std::cell::RefCell;
use std::ffi::c_void;
use std::ptr::{self, NonNull};
use std::time::Instant;

#[link(name = "Carbon", kind = "framework")]
unsafe extern "C" {
    safe fn IsSecureEventInputEnabled() -> u8;
}

#[derive(Clone, Copy)]
enum Tap {
    Watch,
    Record,
}

thread_local! {
    static PORTS: RefCell<[Option<CFRetained<CFMachPort>>; 2]> = const { RefCell::new([None, None]) };
}

fn watched(kind: CGEventType, event: Option<&CGEvent>) -> Option<Signal> {
    let at = values::point(CGEvent::location(event));
    (CGEvent::integer_value_field(event, CGEventField::EventSourceUserData) != OURS).then_some(match kind {
        CGEventType::KeyDown => Signal::Key { at },
        CGEventType::MouseMoved => Signal::Move { at },
        _ => Signal::Button { at },
    })
}

fn typed(event: Option<&CGEvent>) -> String {
    let (mut units, mut length) = ([0; 20], 0);
    // SAFETY: the call writes at most the length that it is told.
    unsafe { CGEvent::keyboard_get_unicode_string(event, units.len() as _, &mut length, units.as_mut_ptr()) };
    String::from_utf16_lossy(&units[..units.len().min(length as usize)])
}

fn recorded(kind: CGEventType, event: Option<&CGEvent>) -> Option<Signal> {
    let button = |button, down| Press::Button { button, down, at: values::point(CGEvent::location(event)) };
    let press = match kind {
        CGEventType::KeyDown => Press::Key {
            code: CGEvent::integer_value_field(event, CGEventField::KeyboardEventKeycode) as u16,
            text: typed(event),
        },
        CGEventType::LeftMouseDown => button(Button::Left, true),
        CGEventType::LeftMouseUp => button(Button::Left, false),
        CGEventType::RightMouseDown => button(Button::Right, true),
        CGEventType::RightMouseUp => button(Button::Right, false),
        _ => return None,
    };
    let (flags, secure) = (CGEvent::flags(event).bits(), IsSecureEventInputEnabled() != 0);
    Some(Signal::Heard(Heard { press, flags, secure, time: Instant::now() }))
}

/// Every event is passed on as it came. The context is a `Tap`'s number, and points at nothing.
unsafe extern "C-unwind" fn tapped(
    _: CGEventTapProxy,
    kind: CGEventType,
    event: NonNull<CGEvent>,
    context: *mut c_void,
) -> *mut CGEvent {
    if kind == CGEventType::TapDisabledByTimeout || kind == CGEventType::TapDisabledByUserInput {
        PORTS.with_borrow(|ports| ports.iter().flatten().for_each(|port| CGEvent::tap_enable(port, true)));
        return event.as_ptr();
    }
    let hear = if context.addr() == Tap::Record as usize { recorded } else { watched };
    // SAFETY: the event is valid during the callback.
    if let Some(heard) = hear(kind, Some(unsafe { event.as_ref() })) {
        signal(heard);
    }
    event.as_ptr()
}

impl Tap {
    fn close(self) {
        if let Some(port) = PORTS.with_borrow_mut(|ports| ports[self as usize].take()) {
            CGEvent::tap_enable(&port, false);
            port.invalidate();
        }
    }

    fn open(self, kinds: &[CGEventType], options: CGEventTapOptions, refusal: ErrorCode) -> Result<()> {
        let mask = kinds.iter().fold(0, |mask, kind| mask | 1 << kind.0);
        let (place, order) = (CGEventTapLocation::SessionEventTap, CGEventTapPlacement::HeadInsertEventTap);
        let context = ptr::without_provenance_mut(self as usize);
        // SAFETY: the callback has the documented signature, and never reads through its context.
        let port = unsafe { CGEvent::tap_create(place, order, options, mask, Some(tapped), context) }
            .ok_or_else(|| refusal.because("macOS refused an event tap (CGEventTapCreate returned NULL)."))?;
        let source = CFMachPort::new_run_loop_source(None, Some(&port), 0)
            .ok_or_else(|| null_from("CFMachPortCreateRunLoopSource"))?;
        // SAFETY: the mode is a constant.
        main_loop().add_source(Some(&source), unsafe { kCFRunLoopDefaultMode });
        PORTS.with_borrow_mut(|ports| ports[self as usize] = Some(port));
        Ok(())
    }
}

/// Where the user has never been asked, asking shows the system's prompt and puts Farthing in the list in Settings.
pub fn may_listen() -> bool {
    CGPreflightListenEventAccess() || CGRequestListenEventAccess()
}

pub fn watch(on: bool) -> Result<()> {
    Tap::Watch.close();
    if !on {
        return Ok(());
    }
    let kinds = [
        CGEventType::KeyDown,
        CGEventType::MouseMoved,
        CGEventType::LeftMouseDown,
        CGEventType::RightMouseDown,
        CGEventType::OtherMouseDown,
    ];
    // A tap that only listens can never hold up the user's input, but where Input Monitoring is off it prompts and
    // hears no keys. The other kind needs only Accessibility.
    let options =
        if CGPreflightListenEventAccess() { CGEventTapOptions::ListenOnly } else { CGEventTapOptions::Default };
    Tap::Watch.open(&kinds, options, ErrorCode::NoAccessibility)
}

pub fn record(on: bool) -> Result<()> {
    Tap::Record.close();
    if !on {
        return Ok(());
    }
    let kinds = [
        CGEventType::KeyDown,
        CGEventType::LeftMouseDown,
        CGEventType::LeftMouseUp,
        CGEventType::RightMouseDown,
        CGEventType::RightMouseUp,
    ];
    Tap::Record.open(&kinds, CGEventTapOptions::ListenOnly, ErrorCode::Refused)
}
