//! One name for many agents: `depth=1..6`, `disc=-0.5..0.5..0.25` or `eval=discs,mobility`.

use reversi_arena::Settings;
use reversi_config::Setting;

use super::spec::Spec;
use crate::Result;

/// More decimals than this would not survive as an `f64`.
const MOST_DECIMALS: usize = 15;

/// One agent for each value of each option, and so for each combination if several have more than one.
pub(super) fn sweep(setting: &Setting) -> Result<Vec<Setting>> {
    let spec = Spec::with_lists(setting)?;
    let mut texts = vec![format!("{}:", spec.name.text())];
    for (key, list) in &spec.options {
        let mut values = Vec::new();
        for item in list.text().split(',') {
            let refuse =
                |help| setting.error(format_args!("cannot sweep {} over {item:?}", key.text()), help);
            values.extend(expand(item).map_err(refuse)?);
            if texts.len() * values.len() > Settings::MOST_AGENTS {
                break;
            }
        }
        if !(1..=Settings::MOST_AGENTS).contains(&(texts.len() * values.len())) {
            let title = format_args!(
                "the sweep {:?} must give 1 to {} agents",
                setting.text(),
                Settings::MOST_AGENTS
            );
            let help =
                "write a short range with the lower end first, such as depth=1..6 or corner=0..100..25";
            return Err(setting.error(title, help).into());
        }
        let extend = |text: &String| {
            Vec::from_iter(values.iter().map(|value| format!("{text}{}={value},", key.text())))
        };
        texts = texts.iter().flat_map(extend).collect();
    }
    // A name that is no sweep stays as it was written.
    if !setting.text().contains("..") && texts.len() == 1 {
        return Ok(vec![setting.clone()]);
    }
    Ok(texts.iter().map(|text| setting.with_text(&text[..text.len() - 1])).collect())
}

fn parts(text: &str) -> impl Iterator<Item = &str> {
    text.split("..").map(|part| part.trim_start_matches('=').trim())
}

/// The numbers of `LOW..HIGH` or `LOW..HIGH..STEP`, if the text is one of those.
pub(super) fn ends(text: &str) -> Option<Vec<f64>> {
    // In `1...5`, the third dot would pass for that of 0.5.
    let numbers: Vec<f64> =
        parts(text).map(|part| part.parse().ok()).collect::<Option<_>>().filter(|_| !text.contains("..."))?;
    (2..=3).contains(&numbers.len()).then_some(numbers)
}

/// The values of a range, both ends included, or any other text as it is. At most one too many are made.
fn expand(text: &str) -> Result<Vec<String>, &'static str> {
    if ends(text).is_none() {
        return Ok(vec![text.to_owned()]);
    }
    // The numbers are counted in their last decimal place, so that 0.1 and 0.2 make 0.3.
    let parts = Vec::from_iter(parts(text).map(|part| part.split_once('.').unwrap_or((part, ""))));
    let decimals = parts.iter().map(|(_, fraction)| fraction.len()).fold(0, usize::max).min(MOST_DECIMALS);
    let scaled = |(whole, fraction): &(&str, &str)| {
        format!("{whole}{fraction:0<decimals$}")
            .parse::<i64>()
            .ok()
            .filter(|_| fraction.len() <= decimals)
            .map(i128::from)
    };
    let numbers: Vec<i128> =
        parts.iter().map(scaled).collect::<Option<_>>().ok_or("write plain numbers of at most 15 digits")?;
    let (low, high, one) = (numbers[0], numbers[1], 10_i128.pow(decimals as u32));
    let step = match numbers.get(2) {
        Some(&step) if step > 0 => step,
        Some(_) => return Err("write a step above 0"),
        None if low % one == 0 && high % one == 0 => one,
        None => return Err("add a step, as in 0..1..0.25"),
    };
    let name = |value: i128| {
        let (sign, whole, fraction) =
            (if value < 0 { "-" } else { "" }, value.abs() / one, value.abs() % one);
        format!("{sign}{whole}.{fraction:0decimals$}").trim_end_matches('0').trim_end_matches('.').to_owned()
    };
    let values = (0..=Settings::MOST_AGENTS as i128).map(|index| low + index * step);
    Ok(values.take_while(|&value| value <= high).map(name).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn names(text: &str) -> Result<String> {
        Ok(Vec::from_iter(sweep(&text.into())?.iter().map(|name| name.text().trim_start_matches("x:")))
            .join(" "))
    }

    #[test]
    fn steps_decimals_and_lists_give_exact_values() {
        for (text, expected) in [
            ("x:a=1..=3", "a=1 a=2 a=3"),
            ("x:a=0..25..10", "a=0 a=10 a=20"),
            ("x:a=-0.5..0.5..0.25", "a=-0.5 a=-0.25 a=0 a=0.25 a=0.5"),
            ("x:a=0.1..0.3..0.1", "a=0.1 a=0.2 a=0.3"),
            ("x:a=-1.0..1.0", "a=-1 a=0 a=1"),
            ("x:a=1..2, 8,b=p,q", "a=1,b=p a=1,b=q a=2,b=p a=2,b=q a=8,b=p a=8,b=q"),
            ("x:book=../a..b", "book=../a..b"),
        ] {
            assert_eq!(names(text).unwrap(), expected);
        }
    }

    #[test]
    fn a_wrong_range_is_refused_with_its_way_out() {
        for (text, help) in [
            ("x:a=3..1", "1 to 200 agents"),
            ("x:a=0..1..0.001", "1 to 200 agents"),
            ("x:a=-9223372036854775808..9223372036854775807", "1 to 200 agents"),
            ("x:a=1..5..0", "above 0"),
            ("x:a=0..0.5", "add a step"),
            ("x:a=0..inf", "plain numbers"),
            ("x:2,a=1", "not an option with a value"),
        ] {
            let error = names(text).unwrap_err();
            assert!(
                format!("{:?}", error.cause::<reversi_config::ConfigError>()).contains(help),
                "{text}: {error}"
            );
        }
    }
}
