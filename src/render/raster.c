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

struct library {
    void *(*read_svg)(const char *text, size_t length, void *error);
    int (*measure)(void *svg, double *width, double *height);
    int (*draw)(void *svg, void *pen, const struct viewport *viewport, void *error);
    void (*free_svg)(void *svg);
    void *(*new_bitmap)(int format, int width, int height);
    int (*write_png)(void *sheet, byte_sink sink, void *context);
    void *(*new_pdf)(byte_sink sink, void *context, double width, double height);
    void (*describe_pdf)(void *sheet, int key, const char *value);
    void (*free_sheet)(void *sheet);
    void *(*new_pen)(void *sheet);
    void (*free_pen)(void *pen);
};

static void *function_of(struct arena *arena, void *library, const char *name) {
    void *function = library ? dlsym(library, name) : NULL;
    if (!function)
        arena_fail(arena, FAILURE_OUTPUT,
                   "PNG and PDF of a plot need librsvg 2.52 or later (Debian package: librsvg2-2); "
                   "SVG needs nothing");
    return function;
}

static struct library load_library(struct arena *arena) {
    void *rsvg = dlopen(RSVG_LIBRARY, RTLD_LAZY);
    return (struct library){function_of(arena, rsvg, "rsvg_handle_new_from_data"),
                            function_of(arena, rsvg, "rsvg_handle_get_intrinsic_size_in_pixels"),
                            function_of(arena, rsvg, "rsvg_handle_render_document"),
                            function_of(arena, rsvg, "g_object_unref"),
                            function_of(arena, rsvg, "cairo_image_surface_create"),
                            function_of(arena, rsvg, "cairo_surface_write_to_png_stream"),
                            function_of(arena, rsvg, "cairo_pdf_surface_create_for_stream"),
                            function_of(arena, rsvg, "cairo_pdf_surface_set_metadata"),
                            function_of(arena, rsvg, "cairo_surface_destroy"),
                            function_of(arena, rsvg, "cairo_create"),
                            function_of(arena, rsvg, "cairo_destroy")};
}

static int keep_bytes(void *writer, const unsigned char *bytes, unsigned length) {
    write_bytes(writer, (const char *)bytes, length);
    return 0;
}

static bool draw(const struct library *library, void *svg, bool is_png, struct writer *bytes) {
    struct viewport page = {0};
    if (!library->measure(svg, &page.width, &page.height))
        return false;
    double zoom = is_png ? fmin(PIXELS_PER_UNIT, MOST_PIXELS / fmax(page.width, page.height)) : 1;
    page.width = ceil(page.width * zoom);
    page.height = ceil(page.height * zoom);
    void *sheet = is_png ? library->new_bitmap(OPAQUE_PIXELS, (int)page.width, (int)page.height)
                         : library->new_pdf(keep_bytes, bytes, page.width, page.height);
    if (!is_png) /* so that the same input gives the same bytes */
        library->describe_pdf(sheet, CREATION_DATE, "1970-01-01T00:00:00Z");
    void *pen = library->new_pen(sheet);
    bool is_drawn = library->draw(svg, pen, &page, NULL) &&
                    (!is_png || library->write_png(sheet, keep_bytes, bytes) == 0);
    library->free_pen(pen);
    library->free_sheet(sheet);
    return is_drawn;
}

void convert_svg(struct arena *arena, struct writer *out, const char *svg, enum format format) {
    struct library library = load_library(arena);
    struct writer *bytes = writer_to_memory(arena);
    void *picture = library.read_svg(svg, strlen(svg), NULL);
    bool is_drawn = picture && draw(&library, picture, format == FORMAT_PNG, bytes);
    if (picture)
        library.free_svg(picture);
    if (!is_drawn)
        arena_fail(arena, FAILURE_OUTPUT, "librsvg could not draw this picture; write it as SVG");
    write_bytes(out, bytes->buffer, bytes->length);
}
