/* Ties what --input and --assume say of the data to the plan, which then keeps it. */
#pragma once

#include "session/session.h"

/* "kmeans.dml:87:trips=30", or without a place "trips=30". Gives why it is none, or NULL. */
const char *read_assumption(struct arena *arena, const char *text,
                            struct script_assumption *assumption);

#define SETTLES_NOTHING "names nothing that is left to the data; --all lists what is"

bool assumption_has_effect(struct model *model, const struct script_assumption *stated);

/* Before the dump's model is asked anything. */
void state_facts(const struct session *session, struct dump *dump,
                 const struct compilation *compilation);
