#include "rows/write/annotated.h"

#include "rows/read/table.h"
#include "rows/write/annotated_batch.h"

#include <ctype.h>

/* Appends the cells from `start` on as one, so that the added ones stay under their header. */
static void join_surplus_cells(const line *text, char delimiter, size_t start, buffer *out) {
    cell_cursor cursor = cells_of(text, delimiter);
    cursor.at = start;
    buffer_add(out, "\"");
    for (cell value; next_cell(&cursor, &value, &value);) {
        buffer_add_bytes(out, &delimiter, value.start > start);
        const bool has_quotes = is_quoted(text->text, trim_cell(text->text, value));
        value = has_quotes ? content_of(text->text, value) : value;
        for (size_t at = value.start; at < value.end; at++) {
            const bool is_quote = text->text[at] == '"';
            buffer_add_bytes(out, is_quote ? "\"\"" : text->text + at, 1U + is_quote);
            at += is_quote && has_quotes && text->text[at + 1] == '"';
        }
    }
    buffer_add(out, "\"");
}

/* A line that is no JSON object becomes one, with its text under "input". */
static record wrap_line(const line *bad, buffer *out) {
    buffer text = {0};
    buffer_add_bytes(&text, bad->text, bad->length);
    buffer_add_bytes(&text, "", 1);
    record to = start_record(out, FORMAT_JSONL);
    put_text(&to, "input", text.failed ? NULL : text.bytes);
    out->failed |= text.failed;
    buffer_free(&text);
    return to;
}

/* The slow twin of write_batch_rows. A bad row has a fault in place of results. */
static void write_line(const annotator *self, const line *text, const char *results,
                       const hr_fault *fault, buffer *out) {
    const read_plan *plan = self->plan;
    const bool is_json = plan->delimiter == HR_JSON;
    row_cells cells;
    const bool is_ok = find_cells(plan, text, &cells, &(hr_fault){0}) == HR_OK;
    const size_t end = is_ok ? cells.table_end : text->length;
    record to = continue_record(plan->delimiter, needs_delimiter(plan, text, end), out);
    if (is_ok || (!is_json && cells.count <= plan->width)) {
        buffer_add_bytes(out, text->text, end);
        for (size_t left = count_missing_cells(plan, &cells); left > 0; left--) {
            buffer_add_bytes(out, &plan->delimiter, 1);
        }
    } else if (is_json) {
        to = wrap_line(text, out);
    } else {
        buffer_add_bytes(out, text->text, cells.last_start);
        join_surplus_cells(text, plan->delimiter, cells.last_start, out);
    }
    for (const added_column *c = self->added.at; c < self->added.at + self->added.count; c++) {
        if (fault != NULL) {
            put_text(&to, c->name, c->kind->type == COLUMN_MESSAGE ? fault->message : NULL);
        } else {
            put_value(&to, c->name, plan->format.game, c->kind, value_in(results, c, 0));
        }
    }
    buffer_add(out, is_json && !is_ok ? "}" : "");
    close_row(self, text->text + end, text->whole - end, out);
}

static void write_rows(void *context, const scored_rows *part, buffer *out) {
    const annotator *self = context;
    if (part->rows->has_places) {
        write_batch_rows(self, part, out);
    } else {
        write_line(self, part->rows->only_line, part->results, NULL, out);
    }
}

static void mark(void *context, const line *bad, const hr_fault *fault, buffer *out) {
    write_line(context, bad, NULL, fault, out);
}

static bool spell_keys(annotator *self) {
    for (size_t i = 0; self->plan->delimiter == HR_JSON && i < self->added.count; i++) {
        record key = continue_record(HR_JSON, true, &self->keys);
        start_field(&key, self->added.at[i].name);
        self->key_ends[i] = self->keys.length;
    }
    return buffer_reserve(&self->keys, COPY_STEP) != NULL;
}

static void write_header(const annotator *self, const read_plan *plan) {
    buffer text = {0};
    buffer_add(&text, plan->has_byte_order_mark ? "\xEF\xBB\xBF" : "");
    buffer_add_bytes(&text, plan->sep_line.text, plan->sep_line.length);
    buffer_add(&text, plan->sep_line.length > 0 ? self->line_end : "");
    if (plan->header.length > 0 && plan->delimiter != HR_JSON) {
        buffer_add_bytes(&text, plan->header.text, plan->header.length);
        record to = continue_record(plan->delimiter, true, &text);
        to.names_only = true;
        for (size_t i = 0; i < self->added.count; i++) {
            put_text(&to, self->added.at[i].name, NULL);
        }
        buffer_add(&text, self->line_end);
    }
    self->write_header(&text);
}

/* What makes two inputs one table, whatever their quotes and letter case. */
static void add_table_signature(const read_plan *plan, buffer *signature) {
    buffer_format(signature, "%d %d %u %zu", plan->delimiter, plan->format.game, plan->format.hands,
                  plan->width);
    for (size_t at = 0; plan->delimiter != HR_JSON && at < plan->names.length; at++) {
        buffer_add_bytes(signature, &(char){(char)tolower((uint8_t)plan->names.bytes[at])}, 1);
    }
}

static bool continue_table(const annotator *self, const read_plan *plan, failure *why) {
    buffer own = {0};
    add_table_signature(plan, &own);
    const bool is_same = own.length == self->signature.length && !own.failed &&
                         memcmp(own.bytes, self->signature.bytes, own.length) == 0;
    buffer_free(&own);
    return is_same || fail_input(why, FAILURE_DATA, HR_HINT_NONE,
                                 "this file's columns, delimiter or game differ from the first "
                                 "file's; annotate it separately");
}

static bool start(void *context, const read_plan *plan, failure *why) {
    annotator *self = context;
    self->plan = plan;
    if (!plan->is_table) { /* and so is empty */
        return true;
    }
    if (self->signature.length > 0) {
        return continue_table(self, plan, why);
    }
    hr_fault fault;
    if (open_added_columns(plan, &self->request, self->kernel, &self->added, &fault) != HR_OK) {
        return fault.status == HR_ERROR_RESOURCES
                   ? fail_no_memory(why)
                   : fail_input(why, FAILURE_USAGE, fault.hint, "%s", fault.message);
    }
    const line *header = &plan->header;
    hr_text end = hr_text_in(self->line_end, sizeof self->line_end);
    if (header->whole > header->length) {
        hr_text_add_bytes(&end, header->text + header->length, header->whole - header->length);
    } else {
        hr_text_add(&end, "\n");
    }
    add_table_signature(plan, &self->signature);
    if (!spell_values(&self->spelled, &self->added, plan->delimiter) || !spell_keys(self) ||
        self->signature.failed) {
        return fail_no_memory(why);
    }
    if (self->write_header != NULL) {
        write_header(self, plan);
    }
    return true;
}

row_writer annotating_writer(annotator *self) {
    return (row_writer){
        .context = self, .write = write_rows, .mark = mark, .start = start, .added = &self->added};
}

void close_annotator(annotator *self) {
    buffer_free(&self->signature);
    buffer_free(&self->keys);
    buffer_free(&self->spelled.entries);
    close_added_columns(&self->added);
    hr_free_opponents(&self->request.against);
}
