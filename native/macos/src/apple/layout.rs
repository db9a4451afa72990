//! The keyboard layout. The `objc2` crates have no bindings for these Carbon calls, so they are declared here.
use super::null_from;
use crate::error::Result;
use crate::system::LayoutKey;
use objc2_core_foundation::{CFData, CFRetained, CFString, CFType};
use std::ffi::c_ulong;
use std::ptr::NonNull;

#[link(name = "Carbon", kind = "framework")]
unsafe extern "C" {
    static kTISPropertyUnicodeKeyLayoutData: &'static CFString;
    fn TISCopyCurrentKeyboardLayoutInputSource() -> Option<NonNull<CFType>>;
    fn TISGetInputSourceProperty(source: &CFType, key: &CFString) -> *const CFData;
    fn LMGetKbdType() -> u8;
}

#[link(name = "CoreServices", kind = "framework")]
unsafe extern "C" {
    fn UCKeyTranslate(
        layout: *const u8,
        code: u16,
        action: u16,
        modifiers: u32,
        keyboard_type: u32,
        options: u32,
        dead_key_state: *mut u32,
        max_length: c_ulong,
        length: *mut c_ulong,
        text: *mut u16,
    ) -> i32;
}

const KEY_DOWN: u16 = 0;
/// Carbon's `cmdKey` and `shiftKey`, shifted right by eight as the call wants them.
const COMMAND: u32 = 1;
const SHIFT: u32 = 2;
const KEY_CODES: u16 = 128;

/// Call on the main thread: since macOS 14 the input source calls abort on any other.
pub fn current() -> Result<Vec<LayoutKey>> {
    // SAFETY: the source comes by the Copy rule, and its layout by the Get rule, used only while the source lives.
    // UCKeyTranslate writes at most the length that it is told.
    unsafe {
        let source = TISCopyCurrentKeyboardLayoutInputSource();
        let source = CFRetained::from_raw(source.ok_or_else(|| null_from("TISCopyCurrentKeyboardLayoutInputSource"))?);
        let layout = TISGetInputSourceProperty(&source, kTISPropertyUnicodeKeyLayoutData).as_ref();
        let layout = layout.ok_or_else(|| null_from("TISGetInputSourceProperty"))?.byte_ptr();
        let keyboard = LMGetKbdType().into();
        // A dead key gives no text here, and so is never chosen: it would swallow the key after it.
        let gives = |code, modifiers| {
            let (mut dead, mut length, mut units) = (0, 0, [0; 4]);
            let most = units.len() as c_ulong;
            match UCKeyTranslate(
                layout,
                code,
                KEY_DOWN,
                modifiers,
                keyboard,
                0,
                &mut dead,
                most,
                &mut length,
                units.as_mut_ptr(),
            ) {
                0 => String::from_utf16_lossy(&units[..length.min(most) as usize]),
                _ => String::new(),
            }
        };
        let key = |code| LayoutKey {
            code,
            plain: gives(code, 0),
            shifted: gives(code, SHIFT),
            command: gives(code, COMMAND),
        };
        Ok((0..KEY_CODES).map(key).collect())
    }
}
