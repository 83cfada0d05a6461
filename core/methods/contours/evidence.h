/* The evidence stage: the network's log-odds that each crack lies on a line. */
#ifndef ER_CONTOURS_EVIDENCE_H
#define ER_CONTOURS_EVIDENCE_H

#include "base/bytes.h"
#include "base/options.h"
#include "base/picture.h"
#include "cracks.h"
#include "faces/face.h"

/* The values of `kind`, which are also the first of the network's outputs. */
typedef enum { ER_KIND_AUTO, ER_KIND_PHOTOGRAPH, ER_KIND_ARTWORK } ErKind;

/* Log-odds are stored as ER_EVEN_ODDS plus 16 times their value. */
enum { ER_EVEN_ODDS = 128 };

enum { ER_CLOSE_UP_TILE = 192 };

/* A large picture is seen twice. A reduced overview tells what matters in it. Where that finds print (lettering, line
 * art or any crisp, flat mark), a close-up at full size finds the print's own lines. */
typedef struct {
    ErCracks overview;
    ErCracks things;       /* the same for the outlines of things alone, whatever the kind */
    ErCracks print_nearby; /* the overview's odds that print is near, in the cracks to the right */
    ErCracks close_up;     /* without rows if there is none */
    ErTiling tiling;       /* of the close-up */
    ErRect *printed;       /* the part of each of its tiles that was looked at, which may be empty */
    ErBytes grey;          /* the overview itself, if faces are sought in it */
    ErFaces faces;
} ErEvidence;

/* How many of the picture's pixels go across one of the overview's. */
double er_overview_step(int width, int height, int scale);

/* Whether a picture of this size gets a close-up where it holds print. */
bool er_looks_closely(int width, int height, const ErOptions *options);

/* Clear the evidence even if these two fail. */
ErStatus er_gather_evidence(const ErPicture *picture, const ErOptions *options, ErJob *job, ErEvidence *evidence);
/* The same again after some of the pixels have changed. The tiles that see none of those are kept. */
ErStatus er_renew_evidence(const ErPicture *picture, const ErOptions *options, ErRect changed, ErJob *job,
                           ErEvidence *evidence);
void er_evidence_clear(ErEvidence *evidence);

#endif
