use reversi_config::{ConfigError, Setting, same_name};
use reversi_host::Language;

/// An agent as users write it: `name` or `name:option=value,option=value`.
pub(super) struct Spec {
    pub(super) name: Setting,
    pub(super) options: Vec<(Setting, Setting)>,
}

impl Spec {
    pub(super) fn parse(setting: &Setting) -> Result<Spec, ConfigError> {
        Spec::read(setting, false)
    }

    /// The same, where a value may be a list with commas of its own: `name:option=1,2,4`.
    pub(super) fn with_lists(setting: &Setting) -> Result<Spec, ConfigError> {
        Spec::read(setting, true)
    }

    fn read(setting: &Setting, has_lists: bool) -> Result<Spec, ConfigError> {
        let text = setting.text();
        // A colon before a slash belongs to a path, as in C:\agents.
        let colon = text.match_indices(':').find(|&(at, _)| !text[at + 1..].starts_with(['/', '\\']));
        let (name, list) = colon.map_or((text, ""), |(at, _)| (&text[..at], &text[at + 1..]));
        let mut options: Vec<(Setting, Setting)> = Vec::new();
        for option in list.split(',').map(str::trim).filter(|option| !option.is_empty()) {
            let Some((key, value)) = option.split_once('=').filter(|(key, _)| !key.ends_with("..")) else {
                if let Some((_, list)) = options.last_mut().filter(|_| has_lists) {
                    *list = list.with_text(format!("{},{option}", list.text()));
                    continue;
                }
                let title = format_args!("{option:?} in {text:?} is not an option with a value");
                return Err(setting.error(title, "write options like minimax:depth=6,eval=discs"));
            };
            if options.iter().any(|(earlier, _)| same_name(earlier.text(), key)) {
                return Err(setting.error(format_args!("{key:?} is given twice in {text:?}"), "keep one"));
            }
            options.push((setting.with_text(key.trim()), setting.with_text(value.trim())));
        }
        Ok(Spec { name: setting.with_text(name.trim()), options })
    }
}

/// Whether a name is meant as a path. A bare word never loads code.
pub(super) fn is_path(name: &str) -> bool {
    name.contains(['/', '\\'])
        || name == "."
        || [".so", ".dylib", ".dll"].iter().any(|end| name.ends_with(end))
        || Language::of_file(name.as_ref()).is_some()
}

/// An agent's name with more options, each written `option=value`.
pub(crate) fn extended_name(name: &str, options: &[String]) -> String {
    let has_options = Spec::parse(&name.into()).is_ok_and(|spec| !spec.options.is_empty());
    format!("{name}{}{}", if has_options { ',' } else { ':' }, options.join(","))
}
