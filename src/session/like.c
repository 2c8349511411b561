/* The record that a command's scripts learn from. */
#include "ir/kept_script.h"
#include "model/model.h"
#include "session/session.h"

static const struct plan *recorded_in(const struct dump *dump) {
    const struct section *section = dump_first(dump, PROGRAM_SECTIONS);
    return section && plan_record(section->plan) ? section->plan : NULL;
}

void session_read_like(struct session *session, const char *path) {
    struct dump *dump = session_read(session, session->arena, path);
    session_settle(session, dump, (string_vec){0});
    if (!recorded_in(dump))
        refuse_at(&dump->diagnostics, 0, "--like needs a record, as analyze --save writes it");
    if (plan_record(recorded_in(dump))->state != RUN_FINISHED)
        refuse_at(&dump->diagnostics, 0, "this run did not finish, so --like cannot learn from it");
    session->like = dump;
}

static void learn(const struct session *session, const struct dump *dump, struct model *model) {
    const struct plan *recorded = recorded_in(session->like);
    if (!model_learn(model, recorded))
        refuse_at(&session->like->diagnostics, 0, "this is a run of another script (%s), not of %s",
                  recorded->script->files.items->path, dump->name);
}

void session_learn(const struct session *session, struct dump *dump) {
    bool has_script = false;
    VEC_EACH (section, dump->sections) {
        if (!session->like || !section_is(section, PROGRAM_SECTIONS))
            continue;
        has_script |= plan_as_compiled(section->plan) != NULL;
        if (plan_is_compiled(section->plan))
            learn(session, dump, section->model);
    }
    if (session->like && !has_script)
        refuse_at(&dump->diagnostics, 0, "--like goes with a script or its saved plan, not a log");
}
