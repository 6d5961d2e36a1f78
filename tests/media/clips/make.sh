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

# raw-untimed.h264 is not made here: FFmpeg's encoders always state a rate in H.264.
run -i variable-rate.mp4 -frames:v 12 -c copy raw-30.h264
pattern 30 12 -c:v libx265 -crf 44 -x265-params log-level=error:info=0:vui-timing-info=0 raw-untimed.hevc

# Bands of black, 18% grey, diffuse white and 1,000 cd/m², by BT.2408, and of two colours.
hdr() {
    local band='floor(6*X/W)' planes='' plane values
    for plane in "lum $3" "cb $4" "cr $5"; do
        read -ra values <<<"$plane"
        planes+="${values[0]}='0"
        for i in 0 1 2 3 4 5; do planes+="+eq($band,$i)*${values[i + 1]}"; done
        planes+="':"
    done
    run -f lavfi -i "nullsrc=size=192x144,format=yuv420p10le,geq=${planes%:}" -frames:v 2 -c:v libx265 -x265-params \
        "log-level=error:info=0:qp=4:colorprim=bt2020:colormatrix=bt2020nc:transfer=$2" "$1"
}
# The last two are red 180, green 60, blue 90 and 70, 150, 110 in BT.709, with white at 203 cd/m².
hdr hdr-hlg.mp4 arib-std-b67 '64 396 721 940 363 474' '512 512 512 512 496 472' '512 512 512 512 646 446'
hdr hdr-pq.mp4 smpte2084 '64 397 573 723 373 436' '512 512 512 512 507 496' '512 512 512 512 574 484'

# A segment of a saved video, with other headers than ours.
ffmpeg -v error -y -f lavfi -i testsrc2=size=320x240:rate=10 -frames:v 3 -vf setpts=PTS+3 \
    -c:v libopenh264 -profile:v high -coder cabac -b:v 50k -colorspace bt709 other-encoder.mkv
