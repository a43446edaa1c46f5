//! Cutting copies of the whole program down to its trunk, or to one part.
//!
//! A part imports the trunk's memory, tables, globals and functions, and puts its own functions into new slots
//! of the trunk's table. In the trunk, each of those is a stub that has the part loaded if its slot is empty.

use walrus::ir::Value;
use walrus::{
    ConstExpr, DataKind, ElementItems, ElementKind, ExportItem, FunctionBuilder, FunctionId, FunctionKind,
    GlobalKind, ImportedFunction, Module, Result, TableId, passes,
};

use crate::plan::{Plan, address};

/// What `page-thread.js` calls the trunk.
const TRUNK: &str = "trunk";
/// The trunk's export that has the page fetch a part.
const LOADER: &str = "load_part";

fn at(place: usize) -> ConstExpr {
    ConstExpr::Value(Value::I32(place as i32))
}

/// All that a part could import, each with its name.
fn shareable(module: &Module) -> Vec<(String, ExportItem)> {
    let items = (module.memories.iter().map(|memory| memory.id().into()))
        .chain(module.tables.iter().map(|table| table.id().into()))
        .chain(module.globals.iter().map(|global| global.id().into()))
        .chain(module.funcs.iter().map(|function| function.id().into()));
    items.enumerate().map(|(index, item)| (index.to_string(), item)).collect()
}

/// A function that moves, its part, and its slot.
type Moved = (FunctionId, usize, usize);

/// The table of functions, and all that move. A part's slots are in a row.
fn slots(module: &Module, plan: &Plan) -> Result<(TableId, Vec<Moved>)> {
    let table = module.tables.main_function_table()?.expect("the program calls through a table");
    let part_of = |id: FunctionId| Some((*plan.functions.get(&id.index())?, id));
    let mut moved: Vec<_> = module.funcs.iter().filter_map(|function| part_of(function.id())).collect();
    moved.sort();
    let numbered = moved.into_iter().zip(module.tables.get(table).initial as usize..);
    Ok((table, numbered.map(|((part, id), slot)| (id, part, slot)).collect()))
}

/// Keeps those stretches of the memory's first contents that belong to `part`, or to none.
fn keep_data(module: &mut Module, plan: &Plan, part: Option<usize>) -> Result<()> {
    let memory = module.get_memory_id()?;
    let owner =
        |at: &usize| plan.files.iter().find(|(addresses, _)| addresses.contains(at)).map(|file| file.1);
    for id in module.data.iter().map(|data| data.id()).collect::<Vec<_>>() {
        let (start, bytes) = (address(module.data.get(id)), module.data.get(id).value.clone());
        module.data.delete(id);
        module.memories.get_mut(memory).data_segments.remove(&id);
        let edges = plan.files.iter().flat_map(|(addresses, _)| [addresses.start, addresses.end]);
        let end = start + bytes.len();
        let mut edges: Vec<_> =
            edges.filter(|edge| (start..end).contains(edge)).chain([start, end]).collect();
        edges.sort_unstable();
        for [from, to] in edges.array_windows().filter(|[from, to]| from < to && owner(from) == part) {
            module.data.add(
                DataKind::Active { memory, offset: at(*from) },
                bytes[from - start..to - start].to_vec(),
            );
        }
    }
    Ok(())
}

pub fn part(mut module: Module, plan: &Plan, number: usize) -> Result<Module> {
    let (table, mut own) = slots(&module, plan)?;
    own.retain(|&(_, part, _)| part == number);
    keep_data(&mut module, plan, Some(number))?;
    (module.imports, module.exports, module.elements, module.customs, module.start) = Default::default();
    for (name, item) in shareable(&module) {
        match item {
            ExportItem::Function(id) if plan.functions.get(&id.index()) != Some(&number) => {
                let (import, ty) = (module.imports.add(TRUNK, &name, id), module.funcs.get(id).ty());
                module.funcs.get_mut(id).kind = FunctionKind::Import(ImportedFunction { import, ty });
            }
            ExportItem::Global(id) => {
                module.globals.get_mut(id).kind = GlobalKind::Import(module.imports.add(TRUNK, &name, id));
            }
            ExportItem::Memory(id) => {
                module.memories.get_mut(id).import = Some(module.imports.add(TRUNK, &name, id))
            }
            ExportItem::Table(id) => {
                let table = module.tables.get_mut(id);
                (table.import, table.maximum) = (Some(module.imports.add(TRUNK, &name, id)), None);
                table.elem_segments.clear();
            }
            _ => {}
        }
    }
    let first = own.first().map_or(0, |&(.., slot)| slot);
    let functions = ElementItems::Functions(own.iter().map(|&(id, ..)| id).collect());
    module.elements.add(ElementKind::Active { table, offset: at(first) }, functions);
    passes::gc::run(&mut module);
    Ok(module)
}

/// `needs` are the names that the parts import.
pub fn trunk(mut module: Module, plan: &Plan, needs: &[String]) -> Result<Module> {
    let ((table, moved), loader) = (slots(&module, plan)?, module.exports.get_func(LOADER)?);
    keep_data(&mut module, plan, None)?;
    for &(id, part, slot) in &moved {
        let ty = module.funcs.get(id).ty();
        let (params, results) = module.types.params_results(ty);
        let (params, results) = (params.to_vec(), results.to_vec());
        let arguments: Vec<_> = params.iter().map(|&param| module.locals.add(param)).collect();
        let mut stub = FunctionBuilder::new(&mut module.types, &params, &results);
        let mut body = stub.func_body();
        body.i32_const(slot as i32).table_get(table).ref_is_null();
        body.if_else(None, |empty| _ = empty.i32_const(part as i32).call(loader), |_| {});
        for &argument in &arguments {
            body.local_get(argument);
        }
        body.i32_const(slot as i32).call_indirect(ty, table);
        module.funcs.get_mut(id).kind = FunctionKind::Local(stub.local_func(arguments));
    }
    let table = module.tables.get_mut(table);
    (table.initial, table.maximum) = (table.initial + moved.len() as u64, None);
    for (name, item) in shareable(&module).into_iter().filter(|(name, _)| needs.contains(name)) {
        module.exports.add(&name, item);
    }
    passes::gc::run(&mut module);
    Ok(module)
}
