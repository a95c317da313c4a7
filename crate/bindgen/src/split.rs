//! Splits a module into the functions that a rehearsal ran, and the rest.
//!
//! The first part has the memory and all the exports. In place of each other function it has a stub, which
//! calls it through a table. The rest imports what it needs from the first part, and fills that table.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use walrus::ir::Value;
use walrus::{
    ConstExpr, ElementItems, ElementKind, ExportItem, FunctionBuilder, FunctionId, FunctionKind, GlobalKind,
    ImportKind, ImportedFunction, Module, RefType, Result, TableId, ValType, passes,
};

/// The export that a stub calls if the table is still empty.
const LOADER: &str = "requireRest";
const ZERO: ConstExpr = ConstExpr::Value(Value::I32(0));

/// The module with a flag for each function, exported as `ran N`, which that function sets.
pub fn watched(bytes: &[u8]) -> Result<Module> {
    let mut module = Module::from_buffer(bytes)?;
    for (id, function) in module.funcs.iter_local_mut() {
        let flag = module.globals.add_local(ValType::I32, true, false, ZERO);
        module.exports.add(&format!("ran {}", id.index()), flag);
        function.builder_mut().func_body().global_set_at(0, flag).const_at(0, Value::I32(1));
    }
    Ok(module)
}

/// Both parts start as the whole module, so that an item has the same index in each.
pub fn split(bytes: &[u8], kept: &[usize]) -> Result<[Module; 2]> {
    let (mut first, mut rest) = (Module::from_buffer(bytes)?, Module::from_buffer(bytes)?);
    let kept = [kept, &[first.exports.get_func(LOADER)?.index()]].concat();
    let stamp = BuildHasherDefault::<DefaultHasher>::new().hash_one(bytes);
    keep_the_rest(&mut rest, &kept, stamp);
    keep_the_first(&mut first, &kept)?;
    for (name, item) in items(&first, stamp) {
        if rest.imports.find("first", &name).is_some() {
            first.exports.add(&name, item);
        }
    }
    passes::gc::run(&mut first);
    Ok([first, rest])
}

fn keep_the_first(module: &mut Module, kept: &[usize]) -> Result<()> {
    let ((moved, table), loader) = (add_table(module, kept), module.exports.get_func(LOADER)?);
    let mut gate = FunctionBuilder::new(&mut module.types, &[], &[]);
    gate.func_body().i32_const(0).table_get(table).ref_is_null().if_else(
        None,
        |missing| _ = missing.call(loader),
        |_| {},
    );
    let gate = gate.finish(vec![], &mut module.funcs);
    for (slot, &id) in moved.iter().enumerate() {
        let signature = module.funcs.get(id).ty();
        let (parameters, results) = module.types.params_results(signature);
        let (parameters, results) = (parameters.to_vec(), results.to_vec());
        let arguments: Vec<_> = parameters.iter().map(|&kind| module.locals.add(kind)).collect();
        let mut stub = FunctionBuilder::new(&mut module.types, &parameters, &results);
        let mut body = stub.func_body();
        body.call(gate);
        arguments.iter().for_each(|&argument| _ = body.local_get(argument));
        body.i32_const(slot as i32).call_indirect(signature, table);
        module.funcs.get_mut(id).kind = FunctionKind::Local(stub.local_func(arguments));
    }
    Ok(())
}

fn keep_the_rest(module: &mut Module, kept: &[usize], stamp: u64) {
    let (moved, table) = add_table(module, kept);
    module.start = None;
    (module.imports, module.exports, module.data, module.elements) = Default::default();
    for (name, item) in items(module, stamp) {
        let mut import = |kind: ImportKind| module.imports.add("first", &name, kind);
        match item {
            ExportItem::Function(id) if !moved.contains(&id) => {
                let function = module.funcs.get_mut(id);
                function.kind =
                    FunctionKind::Import(ImportedFunction { import: import(id.into()), ty: function.ty() });
            }
            ExportItem::Global(id) => module.globals.get_mut(id).kind = GlobalKind::Import(import(id.into())),
            ExportItem::Memory(id) => {
                let memory = module.memories.get_mut(id);
                (memory.import, memory.data_segments) = (Some(import(id.into())), Default::default());
            }
            ExportItem::Table(id) => {
                let table = module.tables.get_mut(id);
                (table.import, table.elem_segments) = (Some(import(id.into())), Default::default());
            }
            _ => {}
        }
    }
    module.elements.add(ElementKind::Active { table, offset: ZERO }, ElementItems::Functions(moved));
    passes::gc::run(module);
}

/// Gives the functions that move, and a table with a slot for each.
fn add_table(module: &mut Module, kept: &[usize]) -> (Vec<FunctionId>, TableId) {
    let moved: Vec<_> =
        module.funcs.iter_local().map(|(id, _)| id).filter(|id| !kept.contains(&id.index())).collect();
    let size = moved.len() as u64;
    (moved, module.tables.add_local(false, size, Some(size), RefType::FUNCREF))
}

/// All that the two parts might share, each with the name that it is shared by.
/// The memory's name is the build's `stamp`, so that parts of different builds refuse to link.
fn items(module: &Module, stamp: u64) -> Vec<(String, ExportItem)> {
    let functions = module.funcs.iter().map(|it| (format!("f{}", it.id().index()), it.id().into()));
    let globals = module.globals.iter().map(|it| (format!("g{}", it.id().index()), it.id().into()));
    let memories = module.memories.iter().map(|it| (format!("{stamp:x}"), it.id().into()));
    let tables = module.tables.iter().map(|it| (format!("t{}", it.id().index()), it.id().into()));
    functions.chain(globals).chain(memories).chain(tables).collect()
}
