use crate::protocol::ErrorCode;
use serde::Serialize;

#[derive(Debug, Clone, Serialize)]
pub struct Error {
    pub code: ErrorCode,
    pub message: String,
}

pub type Result<T> = std::result::Result<T, Error>;

impl ErrorCode {
    pub fn because(self, message: impl Into<String>) -> Error {
        Error { code: self, message: message.into() }
    }
}

/// An accessibility call that failed, with its `AXError`.
#[derive(Debug, Clone)]
pub struct AxError {
    pub call: String,
    pub status: i32,
}

pub type AxResult<T> = std::result::Result<T, AxError>;

impl AxError {
    pub const INVALID_ELEMENT: i32 = -25202;
    pub const CANNOT_COMPLETE: i32 = -25204;
    pub const API_DISABLED: i32 = -25211;

    /// The app answered, and the answer was no: the element lacks this attribute or action.
    pub fn is_refusal(&self) -> bool {
        !matches!(self.status, Self::INVALID_ELEMENT | Self::CANNOT_COMPLETE | Self::API_DISABLED)
    }
}

/// Turns an element's refusal into `None`, and keeps the failures that concern the caller.
pub fn unless_refused<T>(result: AxResult<T>) -> AxResult<Option<T>> {
    match result {
        Ok(value) => Ok(Some(value)),
        Err(error) if error.is_refusal() => Ok(None),
        Err(error) => Err(error),
    }
}

impl From<AxError> for Error {
    fn from(error: AxError) -> Self {
        let (code, meaning) = match error.status {
            AxError::INVALID_ELEMENT => (ErrorCode::Gone, "The element no longer exists"),
            AxError::CANNOT_COMPLETE => (ErrorCode::Timeout, "The app does not answer"),
            AxError::API_DISABLED => (ErrorCode::NoAccessibility, "Accessibility is not granted"),
            _ => (ErrorCode::Failed, "An accessibility call failed"),
        };
        code.because(format!("{meaning} ({} returned {}).", error.call, error.status))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failure_names_its_call_and_its_code() {
        let error = Error::from(AxError { call: "AXUIElementPerformAction AXPress".into(), status: -25204 });
        assert_eq!(error.code, ErrorCode::Timeout);
        assert_eq!(error.message, "The app does not answer (AXUIElementPerformAction AXPress returned -25204).");
    }
}
