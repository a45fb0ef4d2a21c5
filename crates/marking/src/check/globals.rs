//! Finds the global variables of a C or C++ program in what the compiler says about it, which is called DWARF.
//!
//! The source's text would not do, because of macros, and the symbol table would not either: a `const std::string`
//! is filled in when the program starts, so it lies among the variables.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::{fmt, fs};

use gimli::{AttributeValue, DwAt, EndianSlice, LittleEndian, Operation, UnitOffset};
use object::{Object, ObjectSection, SectionKind};

use crate::submission::shown;

type Bytes<'a> = EndianSlice<'a, LittleEndian>;
type Entry<'a> = gimli::DebuggingInformationEntry<Bytes<'a>>;

/// No real type or namespace is nested more deeply.
const DEEPEST: usize = 64;

/// A variable outside every function and class, whose type is not `const`.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Global {
    file: PathBuf,
    line: u64,
    name: String,
    /// As in `const char *NAME = "alg1"`, which is a variable to the compiler and a constant to most people.
    pub(super) points_to_constant: bool,
}

impl fmt::Display for Global {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ({}:{})", reversi_engine::words::printable(&self.name), shown(&self.file), self.line)
    }
}

/// Those that are defined in the sources under `folder`. `None` if `file` does not describe the program.
pub(super) fn globals(file: &Path, folder: &Path) -> Option<Vec<Global>> {
    let bytes = fs::read(file).ok()?;
    let program = object::File::parse(&bytes[..]).ok()?;
    let section = |id: gimli::SectionId| {
        let data = program.section_by_name(id.name()).and_then(|section| section.data().ok());
        Ok::<_, gimli::Error>(Bytes::new(data.unwrap_or_default(), LittleEndian))
    };
    let dwarf = gimli::Dwarf::load(section).ok()?;
    let is_zeroed = |address| {
        let mut zeroed =
            program.sections().filter(|section| section.kind() == SectionKind::UninitializedData);
        zeroed.any(|section| {
            (section.address()..section.address().saturating_add(section.size())).contains(&address)
        })
    };
    let (mut headers, mut found) = (dwarf.units(), None::<Vec<Global>>);
    while let Some(header) = headers.next().ok()? {
        let unit = dwarf.unit(header).ok()?;
        let mut source =
            Source { unit: unit.unit_ref(&dwarf), declared: HashMap::new(), defined: Vec::new() };
        source.visit(unit.entries_tree(None).ok()?.root().ok()?, "", 0).ok()?;
        let globals = source.defined.iter().filter_map(|entry| source.global(entry, is_zeroed));
        found.get_or_insert_default().extend(globals.filter(|global| folder.join(&global.file).is_file()));
    }
    let mut found = found?;
    // A `static` in a header is in every source that includes it.
    found.sort();
    found.dedup();
    Some(found)
}

/// What the compiler says about one source and its headers.
struct Source<'a> {
    unit: gimli::UnitRef<'a, Bytes<'a>>,
    /// The variables outside functions and classes, each with the namespaces in front of its name.
    declared: HashMap<UnitOffset, (String, Entry<'a>)>,
    defined: Vec<Entry<'a>>,
}

impl<'a> Source<'a> {
    fn visit(
        &mut self,
        scope: gimli::EntriesTreeNode<'_, '_, Bytes<'a>>,
        prefix: &str,
        depth: usize,
    ) -> gimli::Result<()> {
        let mut children = scope.children();
        while let Some(child) = children.next()? {
            let entry = child.entry();
            let name = || entry.attr_value(gimli::DW_AT_name).and_then(|name| self.text(name));
            match entry.tag() {
                gimli::DW_TAG_namespace if depth < DEEPEST => {
                    let prefix = name().map_or(prefix.to_owned(), |name| format!("{prefix}{name}::"));
                    self.visit(child, &prefix, depth + 1)?;
                }
                gimli::DW_TAG_variable if !entry.has_attr(gimli::DW_AT_artificial) => {
                    let declared =
                        name().map(|name| (entry.offset(), (format!("{prefix}{name}"), entry.clone())));
                    self.declared.extend(declared);
                    self.defined.extend((!entry.has_attr(gimli::DW_AT_declaration)).then(|| entry.clone()));
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn global(&self, defined: &Entry<'a>, is_zeroed: impl Fn(u64) -> bool) -> Option<Global> {
        // A definition may refer to its declaration for all else. That of a static member is inside its class, and so
        // is not found.
        let declaration = reference(defined, gimli::DW_AT_specification).unwrap_or(defined.offset());
        let (name, declared) = self.declared.get(&declaration)?;
        let attribute = |name| defined.attr_value(name).or_else(|| declared.attr_value(name));
        let own_type = self
            .plain_type(reference(defined, gimli::DW_AT_type).or(reference(declared, gimli::DW_AT_type))?)?;
        if own_type.tag() == gimli::DW_TAG_const_type {
            return None;
        }
        let target = reference(&own_type, gimli::DW_AT_type).and_then(|target| self.plain_type(target));
        let points_to_constant = own_type.tag() == gimli::DW_TAG_pointer_type
            && target.is_some_and(|target| target.tag() == gimli::DW_TAG_const_type)
            && self.address(defined).is_some_and(|address| !is_zeroed(address));
        let AttributeValue::FileIndex(file) = attribute(gimli::DW_AT_decl_file)? else { return None };
        let line = attribute(gimli::DW_AT_decl_line).and_then(|line| line.udata_value()).unwrap_or_default();
        Some(Global { file: self.own_file(file)?, line, name: name.clone(), points_to_constant })
    }

    /// The type under any other names, arrays and references, none of which decide whether it can change.
    fn plain_type(&self, mut offset: UnitOffset) -> Option<Entry<'a>> {
        const SKIPPED: [gimli::DwTag; 4] = [
            gimli::DW_TAG_typedef,
            gimli::DW_TAG_array_type,
            gimli::DW_TAG_reference_type,
            gimli::DW_TAG_volatile_type,
        ];
        for _ in 0..DEEPEST {
            let entry = self.unit.entry(offset).ok()?;
            match reference(&entry, gimli::DW_AT_type) {
                Some(inner) if SKIPPED.contains(&entry.tag()) => offset = inner,
                _ => return Some(entry),
            }
        }
        None
    }

    fn address(&self, variable: &Entry<'a>) -> Option<u64> {
        let location = variable.attr_value(gimli::DW_AT_location)?.exprloc_value()?;
        match location.operations(self.unit.encoding()).next().ok()?? {
            Operation::Address { address } => Some(address),
            Operation::AddressIndex { index } => self.unit.address(index).ok(),
            _ => None,
        }
    }

    /// A file's path from the folder of the build. A header of the system has none.
    fn own_file(&self, index: u64) -> Option<PathBuf> {
        let header = self.unit.line_program.as_ref()?.header();
        let (file, build) = (header.file(index)?, PathBuf::from(&*self.unit.comp_dir?.to_string_lossy()));
        let folder = file.directory(header).and_then(|folder| self.text(folder)).unwrap_or_default();
        Some(build.join(folder).join(self.text(file.path_name())?).strip_prefix(build).ok()?.into())
    }

    fn text(&self, value: AttributeValue<Bytes<'a>>) -> Option<String> {
        Some(self.unit.attr_string(value).ok()?.to_string_lossy().into_owned())
    }
}

/// The entry that an attribute refers to.
fn reference(entry: &Entry<'_>, attribute: DwAt) -> Option<UnitOffset> {
    if let AttributeValue::UnitRef(offset) = entry.attr_value(attribute)? { Some(offset) } else { None }
}
