use crate::lab::Lab;

#[test]
fn the_report_draws_score_against_each_swept_option() {
    let lab = Lab::new();
    let sweep = "corner-weighted:corner=-10..10..10,100,ties=first,random";
    let table = lab.reversi(&format!("tournament {sweep} --sizes 4 --games 2 --seed 1 --out cup")).ok();
    assert!(table.contains("corner-weighted:corner=100,ties=random"), "{table}");
    lab.reversi("report cup").ok();
    let svg = lab.read("report/figures/sweep-corner.svg");
    let svg = roxmltree::Document::parse(&svg).unwrap();
    let texts = Vec::from_iter(
        svg.descendants().filter(|node| node.has_tag_name("text")).map(|node| node.text().unwrap().trim()),
    );
    assert!(texts.windows(4).any(|ticks| ticks == ["-10", "0", "10", "100"]), "{texts:?}");
    assert!(
        ["Score of corner-weighted by corner", "ties=first", "ties=random"]
            .iter()
            .all(|text| texts.contains(text))
    );
    assert!(lab.read("report/index.html").contains("Score of corner-weighted by ties"));
}
