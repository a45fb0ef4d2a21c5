/// Whether Windows takes a file of this name for a device, as it does `CON`, `nul.txt` and `COM1`.
#[doc(hidden)]
pub fn is_reserved_name(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or_default().trim_end().to_uppercase();
    let port = stem.strip_prefix("COM").or(stem.strip_prefix("LPT"));
    let is_digit = |text: &str| text.chars().count() == 1 && "0123456789¹²³".contains(text);
    ["CON", "PRN", "AUX", "NUL", "CONIN$", "CONOUT$"].contains(&&*stem) || port.is_some_and(is_digit)
}

#[test]
fn devices_are_reserved_whatever_their_case_and_ending() {
    assert!(["CON", "nul.txt", "Aux .tar.gz", "com1", "LPT²"].into_iter().all(is_reserved_name));
    assert!(!["conrad", "com", "com12", "my.con", ""].into_iter().any(is_reserved_name));
}
