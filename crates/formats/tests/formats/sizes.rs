use reversi_formats::parse_sizes;

#[test]
fn sizes_are_read_however_they_were_typed() {
    for text in [
        "4,8,16",
        "4, 8, 16,\n",
        "4 8\t16",
        "4;8;;16",
        "４，８、１６",
        "Lab4, assignment 3\nExported 2026-04-08 12:10\nseed=42\n4,8,16",
        "\n4\n\n8\n16\n",
        "4,\u{a0}8,\u{a0}16",
        "\"4\",\"8\",\"16\"",
        "\"4,8,16\"",
        "4.0,08,16x16",
        "# first\n4,8 # then 7\n16",
        "Board sizes, 2026\nsize\n4\n8\n16",
    ] {
        let sizes: Vec<usize> = parse_sizes(text).unwrap().iter().map(|size| size.get()).collect();
        assert_eq!(sizes, [4, 8, 16], "{text:?}");
    }
}

#[test]
fn a_fault_is_named_with_its_place() {
    for (text, line, column, part) in [
        ("4,7", 1, 3, "\"7\" is odd"),
        ("4\n\u{a0}18", 2, 2, "\"18\""),
        ("2", 1, 1, "\"2\""),
        ("-4", 1, 1, "\"-4\""),
        ("6x8", 1, 1, "\"6x8\""),
        ("8.5", 1, 1, "\"8.5\""),
        ("4,six,8", 1, 3, "\"six\""),
        ("six,8", 1, 1, "\"six\""),
        ("4\nend", 2, 1, "\"end\""),
        ("99999999999999999999999", 1, 1, "\"9999"),
        ("", 1, 1, "no board sizes, as it is empty"),
        ("#\nsizes", 2, 1, "only \"sizes\""),
        ("size=8\n4", 1, 1, "\"size=8\""),
        ("Size = 7\n4", 1, 1, "\"Size\""),
        ("n:8x8,n:6x6\n4", 1, 1, "\"n:8x8\""),
        ("x8\n4", 1, 1, "\"x8\""),
        ("n/a\n4", 1, 1, "\"n/a\""),
        ("Sizes\nNaN\n4", 2, 1, "\"NaN\""),
        ("eight\n4", 1, 1, "\"eight\""),
    ] {
        let error = parse_sizes(text).unwrap_err();
        assert_eq!((error.line(), error.column()), (line, column), "{text:?}");
        assert!(error.message().contains(part), "{error}");
    }
}

#[test]
fn a_huge_word_gives_a_short_message() {
    assert!(parse_sizes(&format!("4,{}", "x".repeat(1 << 20))).unwrap_err().message().len() < 300);
}
