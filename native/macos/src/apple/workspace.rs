//! Displays, apps, the window server's list, and consent to Apple Events.
use super::null_from;
use super::values::{self, field};
use crate::error::Result;
use crate::geometry::Rect;
use crate::protocol::ErrorCode;
use crate::system::{App, Bundle, Display, Surface};
use objc2_app_kit::{NSApplicationActivationOptions, NSApplicationActivationPolicy, NSRunningApplication, NSWorkspace};
use objc2_core_foundation::{CFNumber, CFString, CFType};
use objc2_core_graphics::{
    CGDisplayBounds, CGDisplayCopyDisplayMode, CGDisplayMode, CGError, CGGetActiveDisplayList, CGMainDisplayID,
    CGWindowListCopyWindowInfo, CGWindowListOption, kCGWindowAlpha, kCGWindowBounds, kCGWindowLayer, kCGWindowName,
    kCGWindowNumber, kCGWindowOwnerPID,
};
use objc2_core_services::{AECreateDesc, AEDesc, AEDeterminePermissionToAutomateTarget, AEDisposeDesc};
use objc2_foundation::{NSBundle, NSBundleExecutableArchitectureX86_64, NSFileManager, NSString};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

const MAX_DISPLAYS: usize = 32;
const APP_FOLDERS: &[&str] = &["/Applications", "/System/Applications", "/System/Library/CoreServices/Applications"];
const FINDER: &str = "/System/Library/CoreServices/Finder.app";

pub fn displays() -> Result<Vec<Display>> {
    let (mut ids, mut count) = ([0; MAX_DISPLAYS], 0);
    // SAFETY: the array holds as many ids as the call is told.
    let status = unsafe { CGGetActiveDisplayList(MAX_DISPLAYS as u32, ids.as_mut_ptr(), &mut count) };
    if status != CGError::Success {
        return Err(ErrorCode::NoDisplay.because(format!("CGGetActiveDisplayList returned {}.", status.0)));
    }
    let display = |&id: &u32| {
        let mode = CGDisplayCopyDisplayMode(id);
        let (pixels, points) = (CGDisplayMode::pixel_width(mode.as_deref()), CGDisplayMode::width(mode.as_deref()));
        let scale = if points == 0 { 1.0 } else { pixels as f64 / points as f64 };
        Display { id, bounds: values::rect(CGDisplayBounds(id)), scale, primary: id == CGMainDisplayID() }
    };
    Ok(ids.iter().take(count as usize).map(display).collect())
}

/// Kept up to date by the main run loop.
pub fn apps() -> Vec<App> {
    let workspace = NSWorkspace::sharedWorkspace();
    let front = workspace.frontmostApplication().map(|app| app.processIdentifier());
    let running = workspace.runningApplications().to_vec();
    let apps = running.iter().map(|app| App {
        pid: app.processIdentifier(),
        name: app.localizedName().map(|name| name.to_string()).unwrap_or_default(),
        app_id: app.bundleIdentifier().map(|id| id.to_string()).unwrap_or_default(),
        front: Some(app.processIdentifier()) == front,
        regular: app.activationPolicy() == NSApplicationActivationPolicy::Regular,
        accessory: app.activationPolicy() == NSApplicationActivationPolicy::Accessory,
    });
    apps.filter(|app| app.pid > 0).collect()
}

pub fn activate(pid: i32) -> bool {
    NSRunningApplication::runningApplicationWithProcessIdentifier(pid)
        .is_some_and(|app| app.activateWithOptions(NSApplicationActivationOptions::empty()))
}

pub fn runs_as_intel(pid: i32) -> Option<bool> {
    let app = NSRunningApplication::runningApplicationWithProcessIdentifier(pid)?;
    Some(app.executableArchitecture() == NSBundleExecutableArchitectureX86_64 as isize)
}

fn surface(row: &CFType) -> Option<Surface> {
    let number = |of: &CFType, key: &CFString| field(of, key)?.downcast_ref::<CFNumber>()?.as_f64();
    // SAFETY: the keys are constants.
    let [id, pid, name, bounds, layer, alpha] =
        unsafe { [kCGWindowNumber, kCGWindowOwnerPID, kCGWindowName, kCGWindowBounds, kCGWindowLayer, kCGWindowAlpha] };
    let bounds = field(row, bounds)?;
    let side = |key| number(&bounds, &CFString::from_static_str(key));
    Some(Surface {
        id: number(row, id)? as u32,
        pid: number(row, pid)? as i32,
        title: field(row, name).and_then(|name| name.downcast_ref().map(values::text)).unwrap_or_default(),
        bounds: Rect::new(side("X")?, side("Y")?, side("Width")?, side("Height")?),
        layer: number(row, layer)? as i32,
        alpha: number(row, alpha).unwrap_or(1.0),
    })
}

pub fn surfaces() -> Result<Vec<Surface>> {
    let rows = CGWindowListCopyWindowInfo(CGWindowListOption::OptionOnScreenOnly, 0)
        .ok_or_else(|| ErrorCode::NoDisplay.because(null_from("CGWindowListCopyWindowInfo").message))?;
    Ok(values::objects(&rows).iter().filter_map(|row| surface(row)).collect())
}

/// Apps lie in a folder, or one folder further down, as in Utilities.
fn apps_in(folder: &Path, deeper: bool) -> Vec<PathBuf> {
    let paths = std::fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let found = paths.flat_map(|path| match path.extension() {
        Some(extension) if extension == "app" => vec![path],
        _ if deeper => apps_in(&path, false),
        _ => Vec::new(),
    });
    found.collect()
}

pub fn installed() -> Vec<Bundle> {
    let folders =
        APP_FOLDERS.iter().map(PathBuf::from).chain(std::env::home_dir().map(|home| home.join("Applications")));
    let bundle = |path: PathBuf| {
        let path = path.into_os_string().into_string().ok()?;
        let location = NSString::from_str(&path);
        let app_id = NSBundle::bundleWithPath(&location)?.bundleIdentifier()?.to_string();
        let shown = NSFileManager::defaultManager().displayNameAtPath(&location).to_string();
        Some(Bundle { name: shown.trim_end_matches(".app").into(), app_id, path })
    };
    folders.flat_map(|folder| apps_in(&folder, true)).chain([FINDER.into()]).filter_map(bundle).collect()
}

/// As a click in the Dock does: an app that is running comes to the front, and opens a window if it has none.
pub fn open(path: &str) -> Result<()> {
    let failed = |why: String| ErrorCode::Failed.because(format!("`open -a {path}` failed: {}", why.trim()));
    let command = Command::new("/usr/bin/open").args(["-a", path]).stdin(Stdio::null()).output();
    match command.map_err(|error| failed(error.to_string()))? {
        output if output.status.success() => Ok(()),
        output => Err(failed(format!("{}. {}", output.status, String::from_utf8_lossy(&output.stderr)))),
    }
}

/// With `ask`, it blocks until the user has answered, and so must stay off the main thread.
pub fn automation(app_id: &str, ask: bool) -> Result<i32> {
    const BUNDLE_ID: u32 = u32::from_be_bytes(*b"bund");
    const ANY_EVENT: u32 = u32::from_be_bytes(*b"****");
    let mut target = AEDesc { descriptorType: 0, dataHandle: std::ptr::null_mut() };
    // SAFETY: the id's bytes are copied, and the descriptor is disposed of once, after its last use.
    unsafe {
        let created = AECreateDesc(BUNDLE_ID, app_id.as_ptr().cast(), app_id.len() as _, &mut target);
        if created != 0 {
            return Err(ErrorCode::Failed.because(format!("AECreateDesc returned {created}.")));
        }
        let status = AEDeterminePermissionToAutomateTarget(&target, ANY_EVENT, ANY_EVENT, ask);
        AEDisposeDesc(&mut target);
        Ok(status)
    }
}
