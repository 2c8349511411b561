/* Builds lineage sections from what the grammar reads, and judges them. */
#pragma once

#include "ir/dump.h"
#include "ir/lineage.h"

struct lineage_builder;

/* `scratch` must outlive the builder; the sections go into the dump's own arena. */
struct lineage_builder *lineage_builder_create(struct arena *scratch, struct dump *dump,
                                               uint32_t line);

/* An id that is defined already begins another trace, in a section of its own. */
void lineage_begin_item(struct lineage_builder *builder, int64_t id, uint32_t line, size_t dashes);

/* Valid for the item that was begun last. */
symbol lineage_intern(struct lineage_builder *builder, struct span text);
void lineage_add_operand(struct lineage_builder *builder, struct lineage_operand operand);
void lineage_add_input(struct lineage_builder *builder, int64_t id);

/* `name` is 0 for a leaf. */
void lineage_end_item(struct lineage_builder *builder, enum lineage_kind kind, symbol name,
                      int32_t bits);

void lineage_begin_patch(struct lineage_builder *builder, uint32_t line, struct span name);

/* Keeps a line that cannot be read, and forgets the item that it may have begun. */
void lineage_add_unread(struct lineage_builder *builder, uint32_t line, struct span text);

/* Someone left lines out here. */
void lineage_add_elision(struct lineage_builder *builder, uint32_t line);

/* Resolves inputs and patches, and adds the section. Refuses a cycle. */
void lineage_finish(struct lineage_builder *builder, uint32_t last_line);
