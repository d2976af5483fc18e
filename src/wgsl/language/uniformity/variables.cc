#include "wgsl/language/uniformity/variables.h"

#include "base/compiler.h"

namespace umber::wgsl::uniformity {

void Variables::BeginFunction() {
  regions_.reserve(16);
  records_.reserve(64);
  variables_.reserve(32);
  regions_.assign(1, {RegionKind::kFunction, 0, 0, 0});
  records_.resize(1);
  variables_.clear();
  clock_ = 0;
}

Variables::RecordId Variables::AddRecord(VariableId id, uint32_t depth, RecordId outer) {
  Region& region = regions_[depth];
  const RecordId added = record_count();
  records_.push_back({.variable = id,
                      .depth = depth,
                      .next_in_region = region.records,
                      .outer = outer,
                      .breakable = region.breakable == depth ? added : records_[outer].breakable,
                      .loop = region.loop == depth ? added : records_[outer].loop,
                      .entry = variables_[Index(id)].value});
  region.records = added;
  variables_[Index(id)].innermost = added;
  return added;
}

VariableId Variables::Declare(NodeId value) {
  const auto id = static_cast<VariableId>(variables_.size());
  variables_.push_back({value, record_count(), 0});
  Record& record = records_[AddRecord(id, regions_.size() - 1, 0)];
  record.exit.seen = clock_;
  record.continuing.seen = clock_;
  return id;
}

// Adds the variable's present value to each target that a jump in the record's region can have,
// and that has had one since. Jumps after `until` are left for the next time as well.
void Variables::CatchUp(RecordId id, Time until) {
  Record& record = records_[id];
  if (record.caught_up == clock_) return;
  record.caught_up = until;
  const Variable& variable = variables_[Index(record.variable)];
  const auto arrive = [&](Arrivals& arrivals, Time latest) {
    if (latest <= arrivals.seen) return;
    arrivals.value = graph_.Join(arrivals.value, variable.value);
    arrivals.seen = until;
  };
  UMBER_UNROLL
  for (const RecordId target : {id, record.breakable, variable.outermost}) {
    if (target != 0) arrive(records_[target].exit, regions_[records_[target].depth].last_exit);
  }
  if (record.loop != 0) {
    Record& loop = records_[record.loop];
    arrive(loop.continuing, regions_[loop.depth].last_continue);
  }
}

void Variables::ExtendTo(VariableId id, uint32_t depth) {
  Variable& variable = variables_[Index(id)];
  for (uint32_t next = records_[variable.innermost].depth + 1; next <= depth; ++next) {
    CatchUp(variable.innermost, regions_[next].opened);
    // Close adds the edge to the value at the end of an iteration.
    if (regions_[next].kind == RegionKind::kLoop) {
      variable.value = graph_.Add(variable.value, NodeId::kUniform);
    }
    AddRecord(id, next, variable.innermost);
  }
}

NodeId Variables::Read(VariableId id) {
  ExtendTo(id, regions_.back().loop);
  return variables_[Index(id)].value;
}

void Variables::Write(VariableId id, NodeId value) {
  ExtendTo(id, regions_.size() - 1);
  CatchUp(variables_[Index(id)].innermost, clock_);
  variables_[Index(id)].value = value;
}

NodeId Variables::Returned(VariableId id) {
  const RecordId record = variables_[Index(id)].outermost;
  CatchUp(record, clock_);
  return records_[record].exit.value;
}

void Variables::Open(RegionKind kind) {
  const auto depth = static_cast<uint32_t>(regions_.size());
  const bool is_loop = kind == RegionKind::kLoop;
  const Region& outer = regions_.back();
  regions_.push_back({kind, clock_,
                      is_loop || kind == RegionKind::kSwitch ? depth : outer.breakable,
                      is_loop ? depth : outer.loop});
}

void Variables::LeaveBranch() {
  const size_t depth = regions_.size() - (regions_.back().kind == RegionKind::kBranch ? 2 : 1);
  regions_[depth].last_exit = ++clock_;
}

bool Variables::BeginContinuing() {
  const Region& loop = regions_.back();
  for (RecordId id = loop.records; id != 0; id = records_[id].next_in_region) {
    CatchUp(id, clock_);
    variables_[Index(records_[id].variable)].value = records_[id].continuing.value;
  }
  return loop.last_continue != 0;
}

bool Variables::Close() {
  const Region region = regions_.back();
  for (RecordId id = region.records; id != 0; id = records_[id].next_in_region) {
    const Record& record = records_[id];
    if (record.outer == 0) continue;
    CatchUp(id, clock_);
    CatchUp(record.outer, clock_);
    Variable& variable = variables_[Index(record.variable)];
    if (region.kind == RegionKind::kLoop) graph_[record.entry].second = variable.value;
    variable.value = region.kind == RegionKind::kBranch ? record.entry : record.exit.value;
    variable.innermost = record.outer;
  }
  regions_.pop_back();
  return region.last_exit != 0;
}

}  // namespace umber::wgsl::uniformity
