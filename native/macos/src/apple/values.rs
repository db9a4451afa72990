//! Core Foundation objects to and from `Value`.
use super::Element;
use crate::geometry::{Point, Rect};
use crate::system::Value;
use objc2_application_services::{AXTextMarker, AXTextMarkerRange, AXUIElement, AXValue, AXValueType};
use objc2_core_foundation::{
    CFArray, CFAttributedString, CFBoolean, CFDate, CFDictionary, CFNumber, CFRange, CFRetained, CFString, CFType,
    CFURL, CGPoint, CGRect, CGSize, Type,
};
use objc2_foundation::{NSDate, NSISO8601DateFormatter, NSTimeZone};
use std::ptr::NonNull;

/// An `AXTextMarker` or an `AXTextMarkerRange`.
#[derive(Debug, Clone, PartialEq)]
pub struct Marker(CFRetained<CFType>);

// SAFETY: both are immutable bytes.
unsafe impl Send for Marker {}
// SAFETY: as above.
unsafe impl Sync for Marker {}

/// Chromium has no attribute that gives them.
pub fn ends_of(range: &Value) -> [Value; 2] {
    let Value::Marker(Marker(object)) = range else { return Default::default() };
    let Some(range) = object.downcast_ref::<AXTextMarkerRange>() else { return Default::default() };
    // SAFETY: it is a range, and a range has both.
    unsafe { [range.start_marker(), range.end_marker()] }.map(|end| Value::Marker(Marker(end.into())))
}

pub fn rect(rect: CGRect) -> Rect {
    Rect::new(rect.origin.x, rect.origin.y, rect.size.width, rect.size.height)
}

pub fn cg_rect(rect: Rect) -> CGRect {
    CGRect::new(CGPoint::new(rect.x, rect.y), CGSize::new(rect.width, rect.height))
}

pub fn point(point: CGPoint) -> Point {
    Point { x: point.x, y: point.y }
}

/// By UTF-16 units, because an app's text can hold half of a surrogate pair, which has no UTF-8.
pub fn text(string: &CFString) -> String {
    let mut units = vec![0; string.length() as usize];
    // SAFETY: the buffer holds the whole range.
    unsafe { string.characters(CFRange::new(0, string.length()), units.as_mut_ptr()) };
    String::from_utf16_lossy(&units)
}

pub fn objects(array: &CFArray) -> Vec<CFRetained<CFType>> {
    // SAFETY: the accessibility API and the window list put only Core Foundation objects in their arrays.
    unsafe { array.cast_unchecked::<CFType>() }.to_vec()
}

pub fn field(dictionary: &CFType, key: &CFString) -> Option<CFRetained<CFType>> {
    // SAFETY: the window list's dictionaries, and those of styles, have strings for keys and objects for values.
    unsafe { dictionary.downcast_ref::<CFDictionary>()?.cast_unchecked::<CFString, CFType>() }.get(key)
}

pub fn styles(text: &CFAttributedString, keys: &[&str]) -> Vec<Vec<Value>> {
    let (mut runs, mut at) = (Vec::new(), 0);
    while at < text.length() {
        let mut run = CFRange::new(at, 1);
        // SAFETY: the place is inside the text, and the pointer is to a local.
        let Some(style) = (unsafe { text.attributes(at, &mut run) }) else { return Vec::new() };
        let font = field(&style, &CFString::from_static_str("AXFont"));
        let value = |key: &&str| {
            let key = CFString::from_str(key);
            field(&style, &key)
                .or_else(|| field(font.as_ref()?, &key))
                .map_or(Value::Missing, |found| from_object(&found))
        };
        runs.push(keys.iter().map(value).collect());
        at = (run.location + run.length).max(at + 1);
    }
    runs
}

/// A missing attribute comes as an `AXValue` that holds an error, and ends as `Missing` here.
fn unpack(packed: &AXValue) -> Value {
    let (mut at, mut size, mut range) = (CGPoint::ZERO, CGSize::ZERO, CFRange::new(0, 0));
    // SAFETY: each pointer is to the structure that its type names.
    unsafe {
        match packed.r#type() {
            kind @ AXValueType::CGPoint if packed.value(kind, NonNull::from(&mut at).cast()) => Value::Point(point(at)),
            kind @ AXValueType::CGSize if packed.value(kind, NonNull::from(&mut size).cast()) => {
                Value::Size { width: size.width, height: size.height }
            }
            kind @ AXValueType::CFRange if packed.value(kind, NonNull::from(&mut range).cast()) => {
                Value::Range { location: range.location as i64, length: range.length as i64 }
            }
            _ => Value::Missing,
        }
    }
}

/// A date picker's value, in the user's own time zone.
fn date_text(date: &CFDate) -> String {
    let formatter = NSISO8601DateFormatter::new();
    formatter.setTimeZone(Some(&NSTimeZone::localTimeZone()));
    formatter.stringFromDate(&NSDate::dateWithTimeIntervalSinceReferenceDate(date.absolute_time())).to_string()
}

pub fn from_object(object: &CFType) -> Value {
    if let Some(string) = object.downcast_ref::<CFString>() {
        Value::Text(text(string))
    } else if let Some(packed) = object.downcast_ref::<AXValue>() {
        unpack(packed)
    } else if let Some(flag) = object.downcast_ref::<CFBoolean>() {
        Value::Bool(flag.as_bool())
    } else if let Some(number) = object.downcast_ref::<CFNumber>() {
        number.as_f64().or(number.as_i64().map(|whole| whole as f64)).map_or(Value::Missing, Value::Number)
    } else if let Some(element) = object.downcast_ref::<AXUIElement>() {
        Value::Element(Element(element.retain()))
    } else if object.downcast_ref::<AXTextMarker>().is_some() || object.downcast_ref::<AXTextMarkerRange>().is_some() {
        Value::Marker(Marker(object.retain()))
    } else if let Some(array) = object.downcast_ref::<CFArray>() {
        Value::List(objects(array).iter().map(|object| from_object(object)).collect())
    } else if let Some(url) = object.downcast_ref::<CFURL>() {
        Value::Text(text(&url.string()))
    } else if let Some(date) = object.downcast_ref::<CFDate>() {
        Value::Text(date_text(date))
    } else if let Some(string) = object.downcast_ref::<CFAttributedString>().and_then(|styled| styled.string()) {
        Value::Text(text(&string))
    } else {
        Value::Missing
    }
}

/// `None` for the kinds that the helper never writes.
pub fn to_object(value: &Value) -> Option<CFRetained<CFType>> {
    Some(match value {
        Value::Bool(flag) => CFBoolean::new(*flag).retain().into(),
        Value::Number(number) => CFNumber::new_f64(*number).into(),
        Value::Text(text) => CFString::from_str(text).into(),
        Value::Element(element) => element.0.clone().into(),
        Value::Marker(marker) => marker.0.clone(),
        Value::List(values) => {
            let objects = values.iter().map(to_object).collect::<Option<Vec<_>>>()?;
            CFArray::from_retained_objects(&objects).as_opaque().retain().into()
        }
        Value::Range { location, length } => {
            let mut range = CFRange::new(*location as isize, *length as isize);
            // SAFETY: the pointer is to the structure that the type names.
            unsafe { AXValue::new(AXValueType::CFRange, NonNull::from(&mut range).cast()) }?.into()
        }
        Value::Missing | Value::Point(_) | Value::Size { .. } => return None,
    })
}

/// The `AXError` that stands in a batch for an attribute that could not be read.
pub fn error_in(object: &CFType) -> Option<i32> {
    let (packed, mut status) = (object.downcast_ref::<AXValue>()?, 0);
    // SAFETY: an AXError is a 32-bit integer, and nothing is written unless the value holds one.
    unsafe { packed.value(AXValueType::AXError, NonNull::from(&mut status).cast()) }.then_some(status)
}
