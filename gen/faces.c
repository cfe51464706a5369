#include "gen.h"

unsigned face_index_count(unsigned count) {
    return hr_face_term(count - 1, HR_FACES);
}

unsigned face_index(const face_set *faces) {
    static unsigned terms[HR_MAX_ANY_CARDS][HR_FACES]; /* kept, as most of the time goes here */
    unsigned index = 0;
    for (unsigned i = 0; i < faces->count; i++) {
        unsigned *term = &terms[i][faces->face[i]];
        *term = *term != 0 || faces->face[i] == 0 ? *term : hr_face_term(i, faces->face[i]);
        index += *term;
    }
    return index;
}

bool next_face_set(face_set *faces) {
    for (unsigned i = 0; i < faces->count; i++) {
        const unsigned limit = i + 1 < faces->count ? faces->face[i + 1] : HR_ACE;
        if (faces->face[i] < limit) {
            faces->face[i]++;
            return true;
        }
        faces->face[i] = HR_DEUCE;
    }
    return false;
}

face_set with_face(face_set faces, unsigned face) {
    unsigned at = faces.count++;
    for (; at > 0 && faces.face[at - 1] > face; at--) {
        faces.face[at] = faces.face[at - 1];
    }
    faces.face[at] = (uint8_t)face;
    return faces;
}

face_set without_position(face_set faces, unsigned position) {
    faces.count--;
    for (unsigned i = position; i < faces.count; i++) {
        faces.face[i] = faces.face[i + 1];
    }
    return faces;
}

face_set faces_of_mask(unsigned mask) {
    face_set faces = {0};
    for (unsigned face = 0; face < HR_FACES; face++) {
        if (mask >> face & 1) {
            faces = with_face(faces, face);
        }
    }
    return faces;
}

unsigned most_of_one_face(const face_set *faces) {
    unsigned most = 0;
    unsigned run = 0;
    for (unsigned i = 0; i < faces->count; i++) {
        run = i > 0 && faces->face[i] == faces->face[i - 1] ? run + 1 : 1;
        most = run > most ? run : most;
    }
    return most;
}
