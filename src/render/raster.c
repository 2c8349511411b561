/* librsvg and Cairo are loaded only here, so that all else builds and runs without them. */
#include <dlfcn.h>

#include "render/render.h"

#define RSVG_LIBRARY "librsvg-2.so.2"
#define PIXELS_PER_UNIT 2.0 /* as on a dense screen */
#define MOST_PIXELS 8000.0  /* a side: it bounds the bitmap's memory */

/* Cairo's CAIRO_FORMAT_RGB24 and CAIRO_PDF_METADATA_CREATE_DATE. */
enum { OPAQUE_PIXELS = 1, CREATION_DATE = 5 };

typedef int (*byte_sink)(void *context, const unsigned char *bytes, unsigned length);

struct viewport {
    double x, y, width, height;
};

static void *load(struct arena *arena, const char *name) {
    void *library = dlopen(RSVG_LIBRARY, RTLD_LAZY);
    void *function = library ? dlsym(library, name) : NULL;
    if (!function)
        arena_fail(arena, FAILURE_OUTPUT,
                   "PNG and PDF of a plot need librsvg 2.52 or later (Debian package: librsvg2-2); "
                   "SVG needs nothing");
    return function;
}

static int keep_bytes(void *writer, const unsigned char *bytes, unsigned length) {
    write_bytes(writer, (const char *)bytes, length);
    return 0;
}

static bool draw(struct arena *arena, void *svg, bool is_png, struct writer *bytes) {
    int (*measure)(void *svg, double *width, double *height) =
        load(arena, "rsvg_handle_get_intrinsic_size_in_pixels");
    int (*render)(void *svg, void *pen, const struct viewport *, void *error) =
        load(arena, "rsvg_handle_render_document");
    void *(*new_bitmap)(int format, int, int) = load(arena, "cairo_image_surface_create");
    int (*write_png)(void *, byte_sink, void *) = load(arena, "cairo_surface_write_to_png_stream");
    void *(*new_pdf)(byte_sink, void *, double, double) =
        load(arena, "cairo_pdf_surface_create_for_stream");
    void (*describe_pdf)(void *, int, const char *) = load(arena, "cairo_pdf_surface_set_metadata");
    void (*free_sheet)(void *sheet) = load(arena, "cairo_surface_destroy");
    void *(*new_pen)(void *sheet) = load(arena, "cairo_create");
    void (*free_pen)(void *pen) = load(arena, "cairo_destroy");
    struct viewport page = {0};
    if (!measure(svg, &page.width, &page.height))
        return false;
    double zoom = is_png ? fmin(PIXELS_PER_UNIT, MOST_PIXELS / fmax(page.width, page.height)) : 1;
    page.width = ceil(page.width * zoom);
    page.height = ceil(page.height * zoom);
    void *sheet = is_png ? new_bitmap(OPAQUE_PIXELS, (int)page.width, (int)page.height)
                         : new_pdf(keep_bytes, bytes, page.width, page.height);
    if (!is_png) /* so that the same input gives the same bytes */
        describe_pdf(sheet, CREATION_DATE, "1970-01-01T00:00:00Z");
    void *pen = new_pen(sheet);
    bool is_drawn =
        render(svg, pen, &page, NULL) && (!is_png || write_png(sheet, keep_bytes, bytes) == 0);
    free_pen(pen);
    free_sheet(sheet);
    return is_drawn;
}

void convert_svg(struct arena *arena, struct writer *out, const char *svg, enum format format) {
    void *(*read_svg)(const char *, size_t, void *error) = load(arena, "rsvg_handle_new_from_data");
    void (*free_svg)(void *svg) = load(arena, "g_object_unref");
    struct writer *bytes = writer_to_memory(arena);
    void *picture = read_svg(svg, strlen(svg), NULL);
    if (picture)
        arena_on_destroy(arena, free_svg, picture);
    if (!picture || !draw(arena, picture, format == FORMAT_PNG, bytes))
        arena_fail(arena, FAILURE_OUTPUT, "librsvg could not draw this picture; write it as SVG");
    write_bytes(out, bytes->buffer, bytes->length);
}
