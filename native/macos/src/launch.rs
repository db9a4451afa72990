use crate::error::Result;
use crate::protocol::ErrorCode;
use crate::system::{Bundle, System};

/// The bundle id, then the shown name, then the file's name, which stays English in every language. A name may
/// leave out its maker, as `Chrome` does, where only one app fits.
fn choose<'a>(installed: &'a [Bundle], wanted: &str) -> Option<&'a Bundle> {
    let lower = wanted.trim().to_lowercase();
    let name = lower.strip_suffix(".app").unwrap_or(&lower);
    if name.is_empty() {
        return None;
    }
    let (file, ending) = (format!("/{name}.app"), format!(" {name}"));
    let find = |fits: &dyn Fn(&Bundle) -> bool| installed.iter().find(|bundle| fits(bundle));
    find(&|bundle| bundle.app_id.to_lowercase() == lower)
        .or_else(|| find(&|bundle| bundle.name.to_lowercase() == name))
        .or_else(|| find(&|bundle| bundle.path.to_lowercase().ends_with(&file)))
        .or_else(|| {
            let only = find(&|bundle| bundle.name.to_lowercase().ends_with(&ending))?;
            let rival = find(&|bundle| bundle.name.to_lowercase().ends_with(&ending) && bundle.app_id != only.app_id);
            rival.is_none().then_some(only)
        })
}

pub fn launch(system: &dyn System, wanted: &str) -> Result<Bundle> {
    let installed = system.installed()?;
    let bundle = choose(&installed, wanted)
        .ok_or_else(|| ErrorCode::NotFound.because(format!("No installed app is called '{wanted}'.")))?;
    system.open(&bundle.path)?;
    Ok(bundle.clone())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_app_is_found_by_id_name_or_file_and_never_guessed() {
        let installed = [
            ("Rechner", "com.apple.calculator", "/System/Applications/Calculator.app"),
            ("Google Chrome", "com.google.Chrome", "/Applications/Google Chrome.app"),
            ("Disk Utility", "com.apple.DiskUtility", "/Utilities/Disk Utility.app"),
            ("AirPort Utility", "com.apple.airport", "/Utilities/AirPort Utility.app"),
        ]
        .map(|(name, id, path)| Bundle { name: name.into(), app_id: id.into(), path: path.into() });
        let found = |wanted| choose(&installed, wanted).map(|bundle| bundle.name.as_str());
        for wanted in ["COM.APPLE.CALCULATOR", "rechner", "Calculator.app"] {
            assert_eq!(found(wanted), Some("Rechner"));
        }
        assert_eq!(found("chrome"), Some("Google Chrome"));
        assert_eq!([found("utility"), found(""), found("/bin/sh")], [None; 3]);
    }
}
