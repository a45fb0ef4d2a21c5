//! What is particular to agents in Java.

use serde_json::Value;

use super::Lab;
use super::building::java_agent;

const FIRST: &str = "return turn.legalMoves().get(0);";

#[test]
#[ignore = "needs a JDK"]
fn a_fault_costs_one_game_and_has_a_clear_message() {
    let members = "enum Fault { CRASH, RECURSE, HANG, FLOOD, NONSENSE, NOTHING, EXIT, HOARD }
        @Option Fault fault; Side side;
        public void newGame(int size, Side own, long seed) { side = own; }
        int deeper() { return deeper() + 1; }";
    let body = "if (side == Side.BLACK) switch (fault) {
            case CRASH: turn.legalMoves().get(99);
            case RECURSE: deeper();
            case HANG: Thread.sleep(600_000);
            case FLOOD: while (true) System.out.println(\"again and again\");
            case NONSENSE: return new Square(-1, 99);
            case NOTHING: return null;
            case EXIT: System.exit(3);
            case HOARD: for (var all = new java.util.ArrayList<long[]>();;) all.add(new long[1 << 20]);
        }";
    let lab = Lab::new();
    lab.write("x/Agent.java", java_agent(members, &format!("{body} {FIRST}")));
    lab.write("config.toml", "[agents.x]\nplugin = 'x'\nmove-limit = '4s'\nmemory-limit = '512MiB'");
    for (fault, words) in [
        (
            "crash",
            &["it threw java.lang.IndexOutOfBoundsException: Index 99", "at Agent.choose(Agent.java:"][..],
        ),
        ("recurse", &["it threw java.lang.StackOverflowError", "at Agent.deeper("]),
        ("hang", &["ran out of time"]),
        ("flood", &["again and again"]),
        ("nonsense", &["illegal move", "choose returned r-1c99"]),
        ("nothing", &["choose returned null"]),
        ("exit", &["status 3"]),
        ("hoard", &["OutOfMemoryError"]),
    ] {
        let ran = lab
            .play(&format!("tournament x:fault={fault} random --games 2 --sizes 6 --json"))
            .fails(0, words);
        let rows = &serde_json::from_str::<Value>(&ran.stdout).unwrap()["standings"];
        assert_eq!(
            rows[0]["forfeits"].as_u64().unwrap() + rows[1]["forfeits"].as_u64().unwrap(),
            1,
            "{fault}"
        );
        assert!(!ran.stderr.contains("reversiworker"), "{}", ran.stderr);
    }
}

#[test]
#[ignore = "needs a JDK"]
fn fields_are_options_and_the_class_is_found_by_its_interface() {
    let members = "enum Style { CALM, ALL_IN }
        @Option(help = \"How much\", low = 0, high = 2.5) double cornerValue = 0.5;
        @Option Style style = Style.ALL_IN; @Option boolean loud; @Option java.nio.file.Path file; @Option String word = \"é\";
        String told; public void prepare() { told = cornerValue + \" \" + style + \" \" + loud + \" \" + word; }
        public int[] sizes() { return new int[] {8, 6}; }";
    let source =
        java_agent(members, "System.out.println(told); return course.Rules.pick(turn.legalMoves());");
    let helper = |index: u32| {
        format!(
            "package course; public class Rules {{ public static <T> T pick(java.util.List<T> all) {{ return all.get({index}); }} }}"
        )
    };
    let lab = Lab::new();
    lab.write("x/Mine.java", source.replace("class Agent", "class Mine"))
        .write("x/course/Rules.java", helper(0));
    let listed = lab.play("agents ./x").ok();
    assert!(
        ["corner-value", "How much", "all-in", "calm", "é"].iter().all(|word| listed.contains(word)),
        "{listed}"
    );
    let ran =
        lab.play("move ./x:corner-value=2,style=calm,loud=true,word=hi -v").fails(0, &["2.0 CALM true hi"]);
    assert_eq!(ran.stdout, "d3 (r2c3)\n");
    lab.play("move ./x:corner-value=3").fails(2, &["from 0 to 2.5"]);
    lab.play("--alg1 ./x --sizes 4").fails(1, &["size 4"]);
    assert_eq!(lab.write("x/course/Rules.java", helper(3)).play("move ./x").ok(), "e6 (r5c4)\n");

    lab.write("x/Other.java", java_agent("", FIRST).replace("class Agent", "class Other"));
    lab.play("move ./x").fails(1, &["rename the one that plays to Agent"]);
    lab.play("move x/Other.java").ok();
    lab.write("y/Agent.java", "class Agent {}").play("move ./y").fails(1, &["no class that implements"]);
    lab.write("y/Agent.java", java_agent("@Option final int a = 1;", FIRST))
        .play("move ./y")
        .fails(1, &["`final`"]);
    lab.write("y/Agent.java", java_agent("static int a = 1 / 0;", FIRST))
        .play("move ./y")
        .fails(1, &["/ by zero"]);
}

#[test]
#[ignore = "needs a JDK"]
fn tuning_is_not_misled_by_a_static_field() {
    let body = |corner: &str| {
        format!(
            "if (cached == null) cached = corner;
            return turn.bestBy(move -> move.row() % 5 == 0 && move.column() % 5 == 0 ? {corner} : 0);"
        )
    };
    let steps = ["cached", "corner"].map(|corner| {
        let lab = Lab::new();
        lab.write("x/Agent.java", java_agent("@Option int corner; static Integer cached;", &body(corner)));
        lab.play("tune ./x:corner=-10..10 --sizes 6 --games 60 --match-games 2 --seed 1 --out t").ok();
        lab.read("t/steps.csv")
    });
    assert!(steps[0] == steps[1] && steps[0].lines().count() > 10, "{steps:?}");
}

#[test]
#[ignore = "needs a JDK"]
fn a_class_builds_and_plays_it_in_the_sandbox_and_needs_landlock() {
    let lab = Lab::new();
    lab.play("plugin new all/ada --lang java").ok();
    let reads = "java.nio.file.Files.readString(java.nio.file.Path.of(PATH)); java.io.File.createTempFile(\"log\", null);";
    for (student, path) in [("bo", "w.txt".into()), ("cy", lab.path("secret.txt"))] {
        let body = reads.replace("PATH", &format!("{path:?}")) + FIRST;
        lab.write(&format!("all/{student}/Agent.java"), java_agent("", &body));
    }
    lab.write("all/bo/w.txt", "").write("secret.txt", "");
    lab.play("class all --sizes 4 --games 2 --move-time 5s --build-time 10m --out marks").fails(0, &[]);
    for row in ["ada,ok,", "bo,ok,", "cy,check-failed,"] {
        assert!(lab.read("marks/marks.csv").contains(row), "{}", lab.read("marks/marks.csv"));
    }
    assert!(lab.read("marks/students/cy.html").contains("the sandbox refused it"));
}
