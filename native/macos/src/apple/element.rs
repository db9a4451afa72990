//! `AXUIElement` and `AXObserver`.
use super::{main_loop, signal, values};
use crate::error::{AxError, AxResult};
use crate::geometry::Point;
use crate::system::{Signal, Value};
use objc2_application_services::{AXCopyMultipleAttributeOptions, AXError, AXObserver, AXUIElement};
use objc2_core_foundation::{CFArray, CFRetained, CFString, CFType, Type, kCFRunLoopDefaultMode};
use std::ffi::{c_char, c_void};
use std::ptr::{NonNull, null, null_mut};
use std::sync::LazyLock;

/// Equal and hashed by `CFEqual` and `CFHash`, which compare the remote element and never message its app.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Element(pub CFRetained<AXUIElement>);

// SAFETY: an AXUIElementRef is an immutable token, and its calls are messages that any thread may send.
unsafe impl Send for Element {}
// SAFETY: as above.
unsafe impl Sync for Element {}

fn check(status: AXError, call: impl FnOnce() -> String) -> AxResult<()> {
    if status == AXError::Success { Ok(()) } else { Err(AxError { call: call(), status: status.0 }) }
}

/// Runs a call that hands over an object by the Copy rule.
fn copied<T: Type>(call: &str, copy: impl FnOnce(NonNull<*const T>) -> AXError) -> AxResult<CFRetained<T>> {
    let mut object = null();
    check(copy(NonNull::from(&mut object)), || call.into())?;
    let object = NonNull::new(object.cast_mut()).ok_or(AxError { call: call.into(), status: AXError::NoValue.0 })?;
    // SAFETY: the call succeeded, so the object is ours to release.
    Ok(unsafe { CFRetained::from_raw(object) })
}

type GetWindow = unsafe extern "C" fn(&AXUIElement, &mut u32) -> AXError;

/// No public call joins an element to its window number. This one is looked up, so that its loss is only a loss of
/// precision: windows are then matched by their place.
static GET_WINDOW: LazyLock<Option<GetWindow>> = LazyLock::new(|| {
    unsafe extern "C" {
        fn dlsym(handle: isize, name: *const c_char) -> Option<GetWindow>;
    }
    const RTLD_DEFAULT: isize = -2;
    // SAFETY: the name ends in a nul, and the symbol has had this signature since Mac OS X 10.5.
    unsafe { dlsym(RTLD_DEFAULT, c"_AXUIElementGetWindow".as_ptr()) }
});

// SAFETY, for the blocks in this impl: every pointer is to a live local of the type that the call documents.
impl Element {
    pub fn application(pid: i32) -> Self {
        Self(unsafe { AXUIElement::new_application(pid) })
    }

    pub fn system_wide() -> Self {
        Self(unsafe { AXUIElement::new_system_wide() })
    }

    pub fn set_timeout(&self, seconds: f32) -> AxResult<()> {
        check(unsafe { self.0.set_messaging_timeout(seconds) }, || "AXUIElementSetMessagingTimeout".into())
    }

    pub fn pid(&self) -> Option<i32> {
        let mut pid = 0;
        (unsafe { self.0.pid(NonNull::from(&mut pid)) } == AXError::Success).then_some(pid)
    }

    pub fn focused_pid(&self) -> Option<i32> {
        let name = CFString::from_static_str("AXFocusedApplication");
        let app =
            copied::<CFType>("AXUIElementCopyAttributeValue", |out| unsafe { self.0.copy_attribute_value(&name, out) });
        Self(app.ok()?.downcast().ok()?).pid()
    }

    pub fn surface(&self) -> Option<u32> {
        let mut id = 0;
        (unsafe { (*GET_WINDOW)?(&self.0, &mut id) } == AXError::Success && id != 0).then_some(id)
    }

    pub fn attributes(&self, names: &[&str]) -> AxResult<Vec<Value>> {
        let strings: Vec<_> = names.iter().map(|name| CFString::from_str(name)).collect();
        let array = CFArray::from_retained_objects(&strings);
        let call = "AXUIElementCopyMultipleAttributeValues";
        let found = values::objects(&*copied(call, |out| unsafe {
            self.0.copy_multiple_attribute_values(array.as_opaque(), AXCopyMultipleAttributeOptions(0), out)
        })?);
        // The batch can succeed for an element that has gone, with the error in each of its places.
        if found.first().and_then(|first| values::error_in(first)) == Some(AxError::INVALID_ELEMENT) {
            return Err(AxError { call: call.into(), status: AxError::INVALID_ELEMENT });
        }
        Ok(found.iter().map(|object| values::from_object(object)).collect())
    }

    fn copy_parameterized(&self, name: &str, parameter: &Value) -> AxResult<CFRetained<CFType>> {
        copied("AXUIElementCopyParameterizedAttributeValue", |out| {
            values::to_object(parameter).map_or(AXError::IllegalArgument, |object| unsafe {
                self.0.copy_parameterized_attribute_value(&CFString::from_str(name), &object, out)
            })
        })
    }

    pub fn slice(&self, name: &str, start: usize, most: usize) -> AxResult<Vec<Self>> {
        let found = copied("AXUIElementCopyAttributeValues", |out| unsafe {
            self.0.copy_attribute_values(&CFString::from_str(name), start as isize, most as isize, out)
        })?;
        Ok(values::objects(&found).into_iter().filter_map(|object| object.downcast().ok().map(Self)).collect())
    }

    pub fn parameterized(&self, name: &str, parameter: &Value) -> AxResult<Value> {
        Ok(values::from_object(&*self.copy_parameterized(name, parameter)?))
    }

    pub fn styles(&self, range: &Value, keys: &[&str]) -> AxResult<Vec<Vec<Value>>> {
        let text = self.copy_parameterized("AXAttributedStringForRange", range)?;
        Ok(text.downcast_ref().map(|text| values::styles(text, keys)).unwrap_or_default())
    }

    pub fn count(&self, name: &str) -> AxResult<usize> {
        let mut count = 0;
        let status = unsafe { self.0.attribute_value_count(&CFString::from_str(name), NonNull::from(&mut count)) };
        check(status, || format!("AXUIElementGetAttributeValueCount {name}"))?;
        Ok(count.max(0) as usize)
    }

    pub fn actions(&self) -> AxResult<Vec<String>> {
        let names = copied("AXUIElementCopyActionNames", |out| unsafe { self.0.copy_action_names(out) })?;
        Ok(values::objects(&names).iter().filter_map(|name| name.downcast_ref().map(values::text)).collect())
    }

    pub fn settable(&self, name: &str) -> AxResult<bool> {
        let mut settable = 0;
        let status = unsafe { self.0.is_attribute_settable(&CFString::from_str(name), NonNull::from(&mut settable)) };
        check(status, || format!("AXUIElementIsAttributeSettable {name}"))?;
        Ok(settable != 0)
    }

    pub fn set(&self, name: &str, value: &Value) -> AxResult<()> {
        let status = values::to_object(value).map_or(AXError::IllegalArgument, |object| unsafe {
            self.0.set_attribute_value(&CFString::from_str(name), &object)
        });
        check(status, || format!("AXUIElementSetAttributeValue {name}"))
    }

    pub fn perform(&self, action: &str) -> AxResult<()> {
        check(unsafe { self.0.perform_action(&CFString::from_str(action)) }, || {
            format!("AXUIElementPerformAction {action}")
        })
    }

    pub fn at(&self, Point { x, y }: Point) -> AxResult<Self> {
        let call = "AXUIElementCopyElementAtPosition";
        copied(call, |out| unsafe { self.0.copy_element_at_position(x as f32, y as f32, out) }).map(Self)
    }
}

/// One app's notifications, until it is dropped.
pub struct Observer(CFRetained<AXObserver>);

// SAFETY: it is set up before any run loop has it, and afterwards only dropped, which happens on the main thread.
unsafe impl Send for Observer {}

unsafe extern "C-unwind" fn notified(
    _: NonNull<AXObserver>,
    element: NonNull<AXUIElement>,
    name: NonNull<CFString>,
    _: *mut c_void,
) {
    // SAFETY: both are valid during the callback, and the element is retained to outlive it.
    let (element, name) = unsafe { (Element(CFRetained::retain(element)), values::text(name.as_ref())) };
    signal(Signal::Notification { element, name });
}

impl Observer {
    pub fn start(pid: i32, notifications: &[&str]) -> AxResult<Self> {
        // SAFETY: the callback has the documented signature, and the pointer is to a local.
        let observer = copied::<AXObserver>("AXObserverCreate", |out| unsafe {
            AXObserver::create(pid, Some(notified), out.cast())
        })?;
        let app = Element::application(pid);
        for name in notifications {
            // SAFETY: the callback takes no context.
            let status = unsafe { observer.add_notification(&app.0, &CFString::from_str(name), null_mut()) };
            crate::error::unless_refused(check(status, || format!("AXObserverAddNotification {name}")))?;
        }
        // SAFETY: the source lives as long as its observer, and the mode is a constant.
        unsafe { main_loop().add_source(Some(&observer.run_loop_source()), kCFRunLoopDefaultMode) };
        main_loop().wake_up();
        Ok(Self(observer))
    }
}

impl Drop for Observer {
    fn drop(&mut self) {
        // SAFETY: as in `start`.
        unsafe { main_loop().remove_source(Some(&self.0.run_loop_source()), kCFRunLoopDefaultMode) };
    }
}
