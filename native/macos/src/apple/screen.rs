//! ScreenCaptureKit and Vision.
use super::{null_from, values};
use crate::error::{Error, Result};
use crate::geometry::Rect;
use crate::protocol::ErrorCode;
use crate::recognize::words;
use crate::system::{Bitmap, Display, Observation};
use block2::RcBlock;
use objc2::rc::Retained;
use objc2::runtime::NSObjectProtocol;
use objc2::{AnyThread, sel};
use objc2_core_foundation::{CFData, CFRetained};
use objc2_core_graphics::{
    CGBitmapContextCreate, CGBitmapInfo, CGColorRenderingIntent, CGColorSpace, CGContext, CGDataProvider, CGImage,
    CGImageAlphaInfo, CGImageByteOrderInfo, CGPreflightScreenCaptureAccess,
};
use objc2_foundation::{NSArray, NSDictionary, NSError, NSRange, NSString};
use objc2_screen_capture_kit::{SCContentFilter, SCScreenshotManager, SCShareableContent, SCStreamConfiguration};
use objc2_vision::{VNImageRequestHandler, VNRecognizeTextRequest, VNRequest, VNRequestTextRecognitionLevel};
use std::ptr::{NonNull, null};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

/// `SCStreamErrorUserDeclined`.
const DECLINED: isize = -3801;
/// A completion handler is never called while the capture service is stuck.
const HANDLER_WITHIN: Duration = Duration::from_secs(8);

fn failure(call: &str, error: Option<&NSError>) -> Error {
    let Some(error) = error else { return null_from(call) };
    let code = if error.code() == DECLINED { ErrorCode::NoScreen } else { ErrorCode::Failed };
    code.because(format!("{call} failed with {} {}: {}", error.domain(), error.code(), error.localizedDescription()))
}

fn completion<T>(call: &str, outcome: &Receiver<Result<T>>) -> Result<T> {
    outcome.recv_timeout(HANDLER_WITHIN).map_err(|_| ErrorCode::Timeout.because(format!("{call} never completed.")))?
}

fn shareable() -> Result<Retained<SCShareableContent>> {
    const CALL: &str = "SCShareableContent getShareableContent";
    let (sender, outcome) = mpsc::channel();
    let handler = RcBlock::new(move |content: *mut SCShareableContent, error: *mut NSError| {
        // SAFETY: each is null or valid during the call. The content is immutable, and only one thread has it at a time.
        let _ = sender.send(unsafe { Retained::retain(content).ok_or_else(|| failure(CALL, error.as_ref())) });
    });
    // SAFETY: the handler has the documented signature and may run on any thread.
    unsafe {
        SCShareableContent::getShareableContentExcludingDesktopWindows_onScreenWindowsOnly_completionHandler(
            false, true, &handler,
        );
    }
    completion(CALL, &outcome)
}

/// The preflight can be wrongly false. Asking ScreenCaptureKit settles it, but prompts a user who has never been
/// asked, so that is kept for when there is a sign of the grant.
pub fn may_capture(sign_of_grant: impl FnOnce() -> bool) -> bool {
    CGPreflightScreenCaptureAccess() || (sign_of_grant() && shareable().is_ok())
}

/// Drawing settles the byte order and the row padding, whatever the image's own are.
fn bgra(image: &CGImage, width: usize, height: usize) -> Result<Bitmap> {
    let mut bytes = vec![0_u8; width * height * 4];
    let space = CGColorSpace::new_device_rgb();
    let format = CGImageAlphaInfo::PremultipliedFirst.0 | CGImageByteOrderInfo::Order32Little.0;
    // SAFETY: the buffer holds `height` rows, and outlives the context.
    let context = unsafe {
        CGBitmapContextCreate(bytes.as_mut_ptr().cast(), width, height, 8, width * 4, space.as_deref(), format)
    }
    .ok_or_else(|| null_from("CGBitmapContextCreate"))?;
    CGContext::draw_image(
        Some(&context),
        values::cg_rect(Rect::new(0.0, 0.0, width as f64, height as f64)),
        Some(image),
    );
    drop(context);
    Ok(Bitmap { width, height, bytes })
}

/// The filter names what is in the picture, so Farthing's own windows and all that lies over the target are not.
pub fn capture(surfaces: &[u32], display: &Display, area: Rect) -> Result<Bitmap> {
    const CALL: &str = "SCScreenshotManager captureImage";
    let content = shareable()?;
    let (width, height) =
        ((area.width * display.scale).round() as usize, (area.height * display.scale).round() as usize);
    let (sender, outcome) = mpsc::channel();
    let handler = RcBlock::new(move |image: *mut CGImage, error: *mut NSError| {
        // SAFETY: each is null or valid during the call.
        let (image, error) = unsafe { (NonNull::new(image).map(|image| CFRetained::retain(image)), error.as_ref()) };
        let _ = sender.send(image.ok_or_else(|| failure(CALL, error)));
    });
    // SAFETY: plain getters and setters on objects that only this thread has, and a handler as documented.
    unsafe {
        let screen = content.displays().to_vec().into_iter().find(|screen| screen.displayID() == display.id);
        let screen =
            screen.ok_or_else(|| ErrorCode::Failed.because("SCShareableContent lacks the window's display."))?;
        let mut windows = content.windows().to_vec();
        windows.retain(|window| surfaces.contains(&window.windowID()));
        let windows = NSArray::from_retained_slice(&windows);
        let filter = SCContentFilter::initWithDisplay_includingWindows(SCContentFilter::alloc(), &screen, &windows);
        // From macOS 14.2 such a filter leaves out the menu bar, where the extras are, unless it is told otherwise.
        if filter.respondsToSelector(sel!(setIncludeMenuBar:)) {
            filter.setIncludeMenuBar(true);
        }
        let configuration = SCStreamConfiguration::new();
        let on_display = Rect { x: area.x - display.bounds.x, y: area.y - display.bounds.y, ..area };
        configuration.setSourceRect(values::cg_rect(on_display));
        configuration.setWidth(width);
        configuration.setHeight(height);
        configuration.setShowsCursor(false);
        configuration.setIgnoreShadowsDisplay(true);
        SCScreenshotManager::captureImageWithFilter_configuration_completionHandler(
            &filter,
            &configuration,
            Some(&handler),
        );
    }
    bgra(&*completion(CALL, &outcome)?, width, height)
}

fn text_request() -> Retained<VNRecognizeTextRequest> {
    let request = VNRecognizeTextRequest::new();
    request.setRecognitionLevel(VNRequestTextRecognitionLevel::Accurate);
    // Correction turns file names and codes into dictionary words.
    request.setUsesLanguageCorrection(false);
    request
}

pub fn ocr_languages() -> Result<Vec<String>> {
    // SAFETY: a plain getter.
    let languages = unsafe { text_request().supportedRecognitionLanguagesAndReturnError() }.map_err(|error| {
        ErrorCode::NoOcr.because(failure("VNRecognizeTextRequest supportedRecognitionLanguages", Some(&error)).message)
    })?;
    Ok(languages.to_vec().iter().map(|tag| tag.to_string()).collect())
}

fn grey_image(grey: &Bitmap) -> Result<CFRetained<CGImage>> {
    let provider = CGDataProvider::with_cf_data(Some(&CFData::from_bytes(&grey.bytes)));
    let space = CGColorSpace::new_device_gray();
    let (format, intent) = (CGBitmapInfo(CGImageAlphaInfo::None.0), CGColorRenderingIntent::RenderingIntentDefault);
    let Bitmap { width, height, .. } = *grey;
    // SAFETY: the provider holds `height` rows of `width` bytes, and a null decode array is allowed.
    unsafe {
        CGImage::new(width, height, 8, 8, width, space.as_deref(), format, provider.as_deref(), null(), false, intent)
    }
    .ok_or_else(|| null_from("CGImageCreate"))
}

pub fn recognize(grey: &Bitmap, languages: &[String], min_text_height: f64) -> Result<Vec<Observation>> {
    let request = text_request();
    request.setMinimumTextHeight(min_text_height as f32);
    if languages.is_empty() {
        request.setAutomaticallyDetectsLanguage(true);
    } else {
        let tags: Vec<_> = languages.iter().map(|tag| NSString::from_str(tag)).collect();
        request.setRecognitionLanguages(&NSArray::from_retained_slice(&tags));
    }
    let image = grey_image(grey)?;
    // SAFETY: an empty dictionary has no option of the wrong type.
    let handler = unsafe {
        VNImageRequestHandler::initWithCGImage_options(VNImageRequestHandler::alloc(), &image, &NSDictionary::new())
    };
    handler
        .performRequests_error(&NSArray::<VNRequest>::from_slice(&[&request]))
        .map_err(|error| failure("VNImageRequestHandler performRequests", Some(&error)))?;
    let results = request.results().map(|results| results.to_vec()).unwrap_or_default();
    let lines = results.iter().filter_map(|observation| {
        let best = observation.topCandidates(1).firstObject()?;
        let text = best.string().to_string();
        // SAFETY: plain getters, and each range lies within the string.
        unsafe {
            let boxes = words(&text).into_iter().map(|(_, range)| {
                best.boundingBoxForRange_error(NSRange::from(range)).ok().map(|word| values::rect(word.boundingBox()))
            });
            let (words, bounds) = (boxes.collect(), values::rect(observation.boundingBox()));
            Some(Observation { text, confidence: best.confidence().into(), bounds, words })
        }
    });
    Ok(lines.collect())
}
