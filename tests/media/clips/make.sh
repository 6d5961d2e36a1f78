#!/usr/bin/env bash
# Makes this folder's clips from FFmpeg's test patterns. Needs an FFmpeg with libx264, libx265, libvpx and libaom.
set -euo pipefail
cd "$(dirname "$0")"

run() { ffmpeg -v error -y "$@"; }
pattern() { run -f lavfi -i "testsrc2=size=192x144:rate=$1" -frames:v "${@:2}"; }
x264=(-c:v libx264 -crf 44)

pattern 30000/1001 620 "${x264[@]}" -x264-params keyint=250:scenecut=0:open-gop=1:bframes=3:b-adapt=0 \
    -movflags +faststart open-gop.mp4
pattern 30 60 -pix_fmt yuv420p10le -c:v libx265 -crf 44 \
    -x265-params log-level=error:info=0:keyint=16:open-gop=1 open-gop-10-bit.mkv
pattern 30 60 "${x264[@]}" -x264-params keyint=12:intra-refresh=1 gradual-refresh.mkv
pattern 30 48 "${x264[@]}" -x264-params keyint=12:scenecut=0:open-gop=1:bframes=2:b-adapt=0 broadcast.ts
pattern 30 40 "${x264[@]}" -g 12 no-times.avi
pattern 30 34 "${x264[@]}" -g 10 -vf 'select=lt(n\,20)+not(mod(n\,5))' -fps_mode vfr variable-rate.mp4
pattern 30 20 -vf scale=193:145 -c:v libvpx-vp9 -crf 55 -b:v 0 -g 8 odd-size.webm
pattern 30 5 "${x264[@]}" -pix_fmt yuv422p10le 10-bit-422.mov
pattern 30 5 -c:v libaom-av1 -crf 55 av1.mkv
run -ss 0.5 -i variable-rate.mp4 -c copy edit-list.mp4
run -display_rotation -90 -i variable-rate.mp4 -frames:v 1 -c copy clockwise.mp4
run -display_hflip -i variable-rate.mp4 -frames:v 1 -c copy mirrored.mp4
run -i variable-rate.mp4 -frames:v 1 -c copy -bsf:v h264_metadata=crop_left=8:crop_top=16 margins.mp4

# Red 200, green 40, blue 90.
for matrix in bt470bg bt709; do
    for range in tv pc; do
        run -f lavfi -i color=0xc8285a:size=192x144,format=rgb24 -frames:v 1 -c:v libx264 -crf 1 \
            -vf "scale=out_color_matrix=$matrix:out_range=$range:flags=accurate_rnd,format=yuv420p" \
            "colour-$matrix-$range.mp4"
    done
done
