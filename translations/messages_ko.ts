<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="ko">
<context>
    <name>message</name>
    <message>
        <source>&quot;%1&quot; in %2 is not a model setting and is ignored.</source>
        <translation>%2의 &quot;%1&quot; 항목은 모델 설정이 아니므로 무시합니다.</translation>
    </message>
    <message>
        <source>&quot;%1&quot; in %2 is not a model setting.</source>
        <translation>%2의 &quot;%1&quot; 항목은 모델 설정이 아닙니다.</translation>
    </message>
    <message>
        <source>&quot;%1&quot; in %2 means nothing.</source>
        <translation>%2의 &quot;%1&quot; 항목은 알 수 없는 항목입니다.</translation>
    </message>
    <message>
        <source>&quot;%1&quot; in %2 must be %3, not %4.</source>
        <translation>%2의 &quot;%1&quot; 항목에 필요한 값: %3. 입력된 값: %4.</translation>
    </message>
    <message>
        <source># Model-labelled, by Framemill.</source>
        <translation># Model-labelled, by Framemill.</translation>
    </message>
    <message>
        <source>$steps.%1 is named twice.</source>
        <translation>$steps.%1 스텝이 두 번 지정되었습니다.</translation>
    </message>
    <message>
        <source>%1 (class)</source>
        <translation>%1 (class)</translation>
    </message>
    <message>
        <source>%1 (its outputs: %2)</source>
        <translation>%1(모델의 출력: %2)</translation>
    </message>
    <message>
        <source>%1 (such as %2) %3</source>
        <translation>%1(예: %2): %3</translation>
    </message>
    <message>
        <source>%1 and %2 more</source>
        <translation>%1 외 %2개</translation>
    </message>
    <message>
        <source>%1 and %2 name different classes.</source>
        <translation>%1 파일과 %2 파일의 클래스가 서로 다릅니다.</translation>
    </message>
    <message>
        <source>%1 band(s)</source>
        <translation>밴드 %1개</translation>
    </message>
    <message>
        <source>%1 belongs to the job.</source>
        <translation>%1 파일은 작업이 사용하는 파일입니다.</translation>
    </message>
    <message>
        <source>%1 byte(s)</source>
        <translation>%1바이트</translation>
    </message>
    <message>
        <source>%1 cannot be placed on a map: %2</source>
        <translation>%1 파일을 지도에 배치할 수 없습니다: %2</translation>
    </message>
    <message>
        <source>%1 cannot be read as COCO labels: %2.</source>
        <translation>%1 파일을 COCO 라벨로 읽을 수 없습니다: %2.</translation>
    </message>
    <message>
        <source>%1 cannot be read as YAML: %2.</source>
        <translation>%1 파일을 YAML로 읽을 수 없습니다: %2.</translation>
    </message>
    <message>
        <source>%1 cannot be read as a ZIP archive (%2).</source>
        <translation>%1 파일을 ZIP 압축 파일로 읽을 수 없습니다(%2).</translation>
    </message>
    <message>
        <source>%1 cannot be read at line %2: %3.</source>
        <translation>%1 파일의 %2번째 줄을 읽을 수 없습니다: %3.</translation>
    </message>
    <message>
        <source>%1 cannot be read, and will fail.</source>
        <translation>%1: 읽을 수 없어 처리에 실패합니다.</translation>
    </message>
    <message>
        <source>%1 cannot be used.</source>
        <translation>%1 파일을 사용할 수 없습니다.</translation>
    </message>
    <message>
        <source>%1 clock(s) matched no file, and went unused: %2.</source>
        <translation>시계 설정 %1개는 해당하는 파일이 없어 사용되지 않았습니다: %2.</translation>
    </message>
    <message>
        <source>%1 core(s)</source>
        <translation>코어 %1개</translation>
    </message>
    <message>
        <source>%1 correction(s) of files that have changed or have no rows went unused.</source>
        <translation>파일이 바뀌었거나 행이 없어 수정 %1건을 적용하지 못했습니다.</translation>
    </message>
    <message>
        <source>%1 could not be converted.</source>
        <translation>%1 파일을 변환하지 못했습니다.</translation>
    </message>
    <message>
        <source>%1 could not be placed.</source>
        <translation>%1의 위치를 알 수 없습니다.</translation>
    </message>
    <message>
        <source>%1 could not be read.</source>
        <translation>읽을 수 없습니다: %1.</translation>
    </message>
    <message>
        <source>%1 could not be seen properly: %2.</source>
        <translation>%1의 내용을 제대로 볼 수 없었습니다: %2.</translation>
    </message>
    <message>
        <source>%1 crashes the decoder (%2).</source>
        <translation>%1 파일 때문에 디코더가 비정상 종료됩니다(%2).</translation>
    </message>
    <message>
        <source>%1 crashes the job every time (%2).</source>
        <translation>%1 파일을 처리할 때마다 작업이 비정상 종료됩니다(%2).</translation>
    </message>
    <message>
        <source>%1 cut off</source>
        <translation>%1개 잘림</translation>
    </message>
    <message>
        <source>%1 damaged</source>
        <translation>%1개 손상</translation>
    </message>
    <message>
        <source>%1 damaged row(s) could not be counted.</source>
        <translation>손상된 행 %1개는 집계하지 못했습니다.</translation>
    </message>
    <message>
        <source>%1 declares %2 x %3 pixels, too many to decode at once.</source>
        <translation>%1 파일은 크기가 %2 x %3픽셀이어서 한 번에 디코딩할 수 없습니다.</translation>
    </message>
    <message>
        <source>%1 declares %2 x %3 pixels.</source>
        <translation>%1 파일의 크기가 %2 x %3픽셀입니다.</translation>
    </message>
    <message>
        <source>%1 detection(s)</source>
        <translation>탐지 결과 %1개</translation>
    </message>
    <message>
        <source>%1 differs from the first segment in size</source>
        <translation>%1 파일의 크기가 첫 번째 조각과 다릅니다</translation>
    </message>
    <message>
        <source>%1 does not exist.</source>
        <translation>%1 경로가 없습니다.</translation>
    </message>
    <message>
        <source>%1 does not fit into memory, even on its own.</source>
        <translation>%1 파일은 단독으로도 메모리에 들어가지 않습니다.</translation>
    </message>
    <message>
        <source>%1 does not say which of its %2 bands are red, green and blue, so the first three were taken.</source>
        <translation>%1 파일에는 %2개 밴드 중 어느 것이 빨강, 초록, 파랑인지 적혀 있지 않아 처음 세 밴드를 사용했습니다.</translation>
    </message>
    <message>
        <source>%1 ends after %2 s, but its header says %3 s.</source>
        <translation>%1 파일은 %2초에서 끝나지만 헤더에는 %3초로 적혀 있습니다.</translation>
    </message>
    <message>
        <source>%1 exists, and is not an empty folder.</source>
        <translation>%1 경로가 이미 있으며 빈 폴더가 아닙니다.</translation>
    </message>
    <message>
        <source>%1 exists.</source>
        <translation>%1 경로가 이미 있습니다.</translation>
    </message>
    <message>
        <source>%1 failed.</source>
        <translation>%1 처리에 실패했습니다.</translation>
    </message>
    <message>
        <source>%1 failed: %2</source>
        <translation>%1 처리에 실패했습니다: %2</translation>
    </message>
    <message>
        <source>%1 failure(s)</source>
        <translation>실패 %1건</translation>
    </message>
    <message>
        <source>%1 file(s)</source>
        <translation>파일 %1개</translation>
    </message>
    <message>
        <source>%1 file(s) had more objects than could be listed, so there may be more: %2.</source>
        <translation>파일 %1개에는 나열할 수 있는 것보다 객체가 많아 실제로는 더 있을 수 있습니다: %2.</translation>
    </message>
    <message>
        <source>%1 frames/s</source>
        <translation>초당 %1프레임</translation>
    </message>
    <message>
        <source>%1 h %2 min</source>
        <translation>%1시간 %2분</translation>
    </message>
    <message>
        <source>%1 has %2, and so no band %3.</source>
        <translation>%1 파일에는 %2뿐이어서 %3번 밴드가 없습니다.</translation>
    </message>
    <message>
        <source>%1 has %2, which is too much for a Workflow.</source>
        <translation>%1 파일의 크기(%2)가 Workflow라기에는 너무 큽니다.</translation>
    </message>
    <message>
        <source>%1 has %2.</source>
        <translation>%1: %2.</translation>
    </message>
    <message>
        <source>%1 has a line of more than 1 GiB, so it is damaged.</source>
        <translation>%1 파일에 1 GiB가 넘는 줄이 있어 손상된 것으로 봅니다.</translation>
    </message>
    <message>
        <source>%1 has a name of over %2 bytes.</source>
        <translation>%1에 %2바이트가 넘는 이름이 있습니다.</translation>
    </message>
    <message>
        <source>%1 has an empty line between names, which leaves their numbers in doubt.</source>
        <translation>%1 파일의 이름 사이에 빈 줄이 있어 번호가 불분명합니다.</translation>
    </message>
    <message>
        <source>%1 has changed since it was opened.</source>
        <translation>%1 파일이 연 뒤에 바뀌었습니다.</translation>
    </message>
    <message>
        <source>%1 has gone since it was staged.</source>
        <translation>배치에 추가한 뒤 %1 파일이 없어졌습니다.</translation>
    </message>
    <message>
        <source>%1 has gone since the job was split.</source>
        <translation>작업을 분할한 뒤 %1 파일이 없어졌습니다.</translation>
    </message>
    <message>
        <source>%1 has no frame %2.</source>
        <translation>%1 파일에 %2번 프레임이 없습니다.</translation>
    </message>
    <message>
        <source>%1 has no key &apos;%2&apos; for the input &apos;%3&apos;.</source>
        <translation>%1 파일에 &apos;%3&apos; 입력에 쓸 &apos;%2&apos; 키가 없습니다.</translation>
    </message>
    <message>
        <source>%1 has no list of `names`.</source>
        <translation>%1 파일에 `names` 목록이 없습니다.</translation>
    </message>
    <message>
        <source>%1 has no name for the class %2.</source>
        <translation>%1 파일에 %2번 클래스의 이름이 없습니다.</translation>
    </message>
    <message>
        <source>%1 has no row for the frame %2.</source>
        <translation>%1 파일의 %2번 프레임에 대한 행이 없습니다.</translation>
    </message>
    <message>
        <source>%1 has no such field, so it is ignored.</source>
        <translation>%1에 없는 필드이므로 무시합니다.</translation>
    </message>
    <message>
        <source>%1 has not answered for %2</source>
        <translation>%1 파일이 %2 동안 응답하지 않았습니다</translation>
    </message>
    <message>
        <source>%1 has only %2.</source>
        <translation>%1 has only %2.</translation>
    </message>
    <message>
        <source>%1 has over 16 MiB of names.</source>
        <translation>%1의 이름이 모두 합쳐 16 MiB를 넘습니다.</translation>
    </message>
    <message>
        <source>%1 has several pages, and only the first was looked at.</source>
        <translation>%1에는 여러 페이지가 있으며 첫 페이지만 확인했습니다.</translation>
    </message>
    <message>
        <source>%1 have %2.</source>
        <translation>%1: %2.</translation>
    </message>
    <message>
        <source>%1 holds %2 JSON files.</source>
        <translation>%1 폴더에 JSON 파일이 %2개 있습니다.</translation>
    </message>
    <message>
        <source>%1 holds inputs of the job, and is never written to.</source>
        <translation>%1 폴더에는 작업의 입력이 있어 쓸 수 없습니다.</translation>
    </message>
    <message>
        <source>%1 holds no labels that can be read.</source>
        <translation>%1에 읽을 수 있는 라벨이 없습니다.</translation>
    </message>
    <message>
        <source>%1 holds no results.</source>
        <translation>%1 폴더에 결과가 없습니다.</translation>
    </message>
    <message>
        <source>%1 holds other work: %2.</source>
        <translation>%1 폴더에 다른 작업의 결과가 있습니다: %2.</translation>
    </message>
    <message>
        <source>%1 holds results already, or lies among them.</source>
        <translation>%1 폴더는 이미 결과가 있거나 다른 결과 폴더 안에 있습니다.</translation>
    </message>
    <message>
        <source>%1 image(s)</source>
        <translation>이미지 %1개</translation>
    </message>
    <message>
        <source>%1 in regions labelled as crowds counted neither as right nor as wrong.</source>
        <translation>군집으로 라벨링된 영역의 %1: 맞음으로도 틀림으로도 세지 않았습니다.</translation>
    </message>
    <message>
        <source>%1 input(s)</source>
        <translation>입력 %1개</translation>
    </message>
    <message>
        <source>%1 input(s) could not be read, so times and positions are missing.</source>
        <translation>입력 %1개를 읽을 수 없어 시각과 위치가 빠졌습니다.</translation>
    </message>
    <message>
        <source>%1 input(s) could not be seen properly, being cut off, blank or skipped, so more may be there.</source>
        <translation>입력 %1개가 잘렸거나 화면이 검거나 희거나 건너뛰어져 제대로 볼 수 없었으므로 실제로는 더 있을 수 있습니다.</translation>
    </message>
    <message>
        <source>%1 is %2</source>
        <translation>%1: %2</translation>
    </message>
    <message>
        <source>%1 is a PyTorch checkpoint.</source>
        <translation>%1 파일은 PyTorch 체크포인트입니다.</translation>
    </message>
    <message>
        <source>%1 is a ZIP archive.</source>
        <translation>%1 파일은 ZIP 압축 파일입니다.</translation>
    </message>
    <message>
        <source>%1 is a device or a pipe.</source>
        <translation>%1 경로는 장치이거나 파이프입니다.</translation>
    </message>
    <message>
        <source>%1 is a raw stream that does not say how many frames it has in a second, so its times are unknown.</source>
        <translation>%1 파일은 초당 프레임 수가 적혀 있지 않은 원시 스트림이어서 시각을 알 수 없습니다.</translation>
    </message>
    <message>
        <source>%1 is a video.</source>
        <translation>%1 is a video.</translation>
    </message>
    <message>
        <source>%1 is cut off; what is missing was filled in with grey.</source>
        <translation>%1 파일이 잘려 있어 빠진 부분을 회색으로 채웠습니다.</translation>
    </message>
    <message>
        <source>%1 is damaged (%2); part of the picture may be wrong.</source>
        <translation>%1 파일이 손상되어(%2) 이미지 일부가 잘못되었을 수 있습니다.</translation>
    </message>
    <message>
        <source>%1 is damaged near frame %2; frames there may be wrong or missing.</source>
        <translation>%1 파일이 %2번 프레임 근처에서 손상되어 그 부분의 프레임이 잘못되었거나 빠졌을 수 있습니다.</translation>
    </message>
    <message>
        <source>%1 is damaged.</source>
        <translation>%1 파일이 손상되었습니다.</translation>
    </message>
    <message>
        <source>%1 is decoded on the CPU: Framemill cannot decode this kind of %2 on this GPU.</source>
        <translation>%1 파일은 CPU에서 디코딩합니다. Framemill은 이 GPU에서 이런 %2 영상을 디코딩할 수 없습니다.</translation>
    </message>
    <message>
        <source>%1 is empty.</source>
        <translation>%1 파일이 비어 있습니다.</translation>
    </message>
    <message>
        <source>%1 is gone.</source>
        <translation>%1 경로를 찾을 수 없습니다.</translation>
    </message>
    <message>
        <source>%1 is in the job&apos;s input, which is never written to.</source>
        <translation>%1 경로는 작업의 입력 폴더 안에 있어 쓸 수 없습니다.</translation>
    </message>
    <message>
        <source>%1 is in the way, and is no model.</source>
        <translation>%1 경로에 모델이 아닌 것이 있습니다.</translation>
    </message>
    <message>
        <source>%1 is in the way.</source>
        <translation>%1 경로에 이미 다른 것이 있습니다.</translation>
    </message>
    <message>
        <source>%1 is missing or damaged.</source>
        <translation>%1 파일이 없거나 손상되었습니다.</translation>
    </message>
    <message>
        <source>%1 is neither UTF-8 nor UTF-16 at line %2, column %3.</source>
        <translation>%1 파일의 %2행 %3열이 UTF-8도 UTF-16도 아닙니다.</translation>
    </message>
    <message>
        <source>%1 is no longer of the size that the job saw.</source>
        <translation>%1 파일의 크기가 작업 당시와 다릅니다.</translation>
    </message>
    <message>
        <source>%1 is no world file.</source>
        <translation>%1 파일은 월드 파일이 아닙니다.</translation>
    </message>
    <message>
        <source>%1 is not a JPEG, PNG, TIFF, BMP, WebP, AVIF or HEIF image, whatever its name says.</source>
        <translation>%1 파일은 이름과 달리 JPEG, PNG, TIFF, BMP, WebP, AVIF, HEIF 이미지가 아닙니다.</translation>
    </message>
    <message>
        <source>%1 is not a checkpoint of Ultralytics, YOLOv5 or RF-DETR.</source>
        <translation>%1 파일은 Ultralytics, YOLOv5, RF-DETR의 체크포인트가 아닙니다.</translation>
    </message>
    <message>
        <source>%1 is not a class number</source>
        <translation>%1 값은 클래스 번호가 아닙니다</translation>
    </message>
    <message>
        <source>%1 is not a readable video: %2.</source>
        <translation>%1 파일은 읽을 수 있는 동영상이 아닙니다: %2.</translation>
    </message>
    <message>
        <source>%1 is not an ONNX model, or is damaged or cut short.</source>
        <translation>%1 파일은 ONNX 모델이 아니거나, 손상되었거나, 잘렸습니다.</translation>
    </message>
    <message>
        <source>%1 is not in a format of labels that Framemill reads.</source>
        <translation>%1 파일은 Framemill이 읽는 라벨 형식이 아닙니다.</translation>
    </message>
    <message>
        <source>%1 is not the file that the job saw.</source>
        <translation>%1 파일이 작업 당시의 파일과 다릅니다.</translation>
    </message>
    <message>
        <source>%1 is over 1 GiB.</source>
        <translation>%1 파일이 1 GiB를 넘습니다.</translation>
    </message>
    <message>
        <source>%1 is over the limit of %2 MiB.</source>
        <translation>%1 파일이 한도인 %2 MiB를 넘습니다.</translation>
    </message>
    <message>
        <source>%1 is run again up to frame %2, to restore the state of its Python blocks.</source>
        <translation>Python 블록의 상태를 복원하기 위해 %1 파일을 %2번 프레임까지 다시 실행합니다.</translation>
    </message>
    <message>
        <source>%1 is stored in pieces of %2 x %3 pixels, too large to decode.</source>
        <translation>%1 파일은 %2 x %3픽셀 조각으로 저장되어 있어 디코딩하기에 너무 큽니다.</translation>
    </message>
    <message>
        <source>%1 is the current folder or the top of a disk.</source>
        <translation>%1 경로는 현재 폴더이거나 디스크의 최상위 폴더입니다.</translation>
    </message>
    <message>
        <source>%1 km</source>
        <translation>%1 km</translation>
    </message>
    <message>
        <source>%1 label(s)</source>
        <translation>라벨 %1개</translation>
    </message>
    <message>
        <source>%1 limits the rate of requests, so the job waits for it.</source>
        <translation>%1에서 요청 속도를 제한하고 있어 작업이 기다립니다.</translation>
    </message>
    <message>
        <source>%1 line(s) or zone(s) cannot be counted in full, since the job kept only the objects inside its own zone.</source>
        <translation>작업이 자기 구역 안의 객체만 남겼으므로 선이나 구역 %1개는 온전히 집계할 수 없습니다.</translation>
    </message>
    <message>
        <source>%1 map(s) cover the same ground and may be different surveys or bands, so an object counts in each: %2.</source>
        <translation>지도 %1개가 같은 지역을 덮지만 날짜나 밴드가 다를 수 있어 객체를 지도마다 따로 셉니다: %2.</translation>
    </message>
    <message>
        <source>%1 means nothing here.</source>
        <translation>여기에 쓸 수 없는 값입니다: %1.</translation>
    </message>
    <message>
        <source>%1 means: %2</source>
        <translation>%1 means: %2</translation>
    </message>
    <message>
        <source>%1 min %2 s</source>
        <translation>%1분 %2초</translation>
    </message>
    <message>
        <source>%1 missing file(s)</source>
        <translation>누락된 파일 %1개</translation>
    </message>
    <message>
        <source>%1 model(s)</source>
        <translation>모델 %1개</translation>
    </message>
    <message>
        <source>%1 must be at least %2.</source>
        <translation>%1 값은 %2 이상이어야 합니다.</translation>
    </message>
    <message>
        <source>%1 must be from %2 to %3.</source>
        <translation>%1 값은 %2부터 %3까지여야 합니다.</translation>
    </message>
    <message>
        <source>%1 must hold a JSON list of classes.</source>
        <translation>%1 파일에는 클래스의 JSON 목록이 있어야 합니다.</translation>
    </message>
    <message>
        <source>%1 must hold a JSON object of settings.</source>
        <translation>%1 파일에는 설정을 담은 JSON 객체가 있어야 합니다.</translation>
    </message>
    <message>
        <source>%1 must name one step here, but names an inner Workflow that starts with %2 steps.</source>
        <translation>여기서 %1 셀렉터는 스텝 하나를 가리켜야 하는데, 시작 스텝이 %2개인 내부 Workflow를 가리킵니다.</translation>
    </message>
    <message>
        <source>%1 names a step that has no outputs.</source>
        <translation>%1에 해당하는 스텝에는 출력이 없습니다.</translation>
    </message>
    <message>
        <source>%1 names no image or video.</source>
        <translation>%1 목록에 이미지나 동영상이 없습니다.</translation>
    </message>
    <message>
        <source>%1 names no input.</source>
        <translation>%1에 해당하는 입력이 없습니다.</translation>
    </message>
    <message>
        <source>%1 names no step.</source>
        <translation>%1에 해당하는 스텝이 없습니다.</translation>
    </message>
    <message>
        <source>%1 names none of its own inputs or steps.</source>
        <translation>%1에 해당하는 입력이나 스텝이 내부 Workflow에 없습니다.</translation>
    </message>
    <message>
        <source>%1 names none of the inner Workflow&apos;s outputs.</source>
        <translation>%1에 해당하는 출력이 내부 Workflow에 없습니다.</translation>
    </message>
    <message>
        <source>%1 names none of the step&apos;s outputs, which are &apos;%2&apos;.</source>
        <translation>%1에 해당하는 출력이 없습니다. 이 스텝의 출력은 &apos;%2&apos;입니다.</translation>
    </message>
    <message>
        <source>%1 nearly all black or white</source>
        <translation>%1개 거의 검거나 흼</translation>
    </message>
    <message>
        <source>%1 needs tracker ids.</source>
        <translation>%1에는 트래커 ID가 필요합니다.</translation>
    </message>
    <message>
        <source>%1 no longer has a frame %2.</source>
        <translation>%1 파일에 더 이상 %2번 프레임이 없습니다.</translation>
    </message>
    <message>
        <source>%1 not checked</source>
        <translation>%1개 미점검</translation>
    </message>
    <message>
        <source>%1 numbers follow the class, but a box has 4 and an outline has pairs.</source>
        <translation>클래스 뒤에 숫자가 %1개 있는데 박스는 4개, 윤곽은 짝수 개여야 합니다.</translation>
    </message>
    <message>
        <source>%1 object(s)</source>
        <translation>객체 %1개</translation>
    </message>
    <message>
        <source>%1 object(s) in overlapping maps counted once, since these are taken for one survey: %2.</source>
        <translation>한 조사의 지도로 간주하여 겹치는 지도의 객체 %1개를 한 번만 셌습니다: %2.</translation>
    </message>
    <message>
        <source>%1 object(s) without a position went uncounted, since an area of interest is set.</source>
        <translation>관심 영역이 설정되어 있어 위치가 없는 객체 %1개는 집계하지 않았습니다.</translation>
    </message>
    <message>
        <source>%1 of %2 left</source>
        <translation>%2 중 %1개 남음</translation>
    </message>
    <message>
        <source>%1 of classes that the labels do not have went unscored: %2.</source>
        <translation>라벨에 없는 클래스의 %1: 평가하지 않았습니다(%2).</translation>
    </message>
    <message>
        <source>%1 prediction(s)</source>
        <translation>예측 %1개</translation>
    </message>
    <message>
        <source>%1 px slices</source>
        <translation>%1 px 슬라이스</translation>
    </message>
    <message>
        <source>%1 repeated another exactly, and counted once.</source>
        <translation>%1: 다른 라벨과 완전히 같아 한 번만 셌습니다.</translation>
    </message>
    <message>
        <source>%1 sampled less than once a second</source>
        <translation>%1개 초당 1프레임 미만으로 샘플링</translation>
    </message>
    <message>
        <source>%1 second(s)</source>
        <translation>%1초</translation>
    </message>
    <message>
        <source>%1 seen only on the first page</source>
        <translation>%1개 첫 페이지만 확인함</translation>
    </message>
    <message>
        <source>%1 shard(s)</source>
        <translation>샤드 %1개</translation>
    </message>
    <message>
        <source>%1 skipped by a step</source>
        <translation>%1개 스텝이 건너뜀</translation>
    </message>
    <message>
        <source>%1 subfolder(s)</source>
        <translation>하위 폴더 %1개</translation>
    </message>
    <message>
        <source>%1 takes 2 GiB or more, too much to decode at once.</source>
        <translation>%1 파일은 2 GiB 이상이어서 한 번에 디코딩할 수 없습니다.</translation>
    </message>
    <message>
        <source>%1 task(s)</source>
        <translation>태스크 %1개</translation>
    </message>
    <message>
        <source>%1 that the job &apos;%2&apos; has finished now have other contents, such as %3.</source>
        <translation>&apos;%2&apos; 작업이 이미 처리한 %1의 내용이 달라졌습니다(예: %3).</translation>
    </message>
    <message>
        <source>%1 times in a row, %2</source>
        <translation>%1회 연속으로 %2</translation>
    </message>
    <message>
        <source>%1 too crowded for the model to list everything</source>
        <translation>%1개 객체가 너무 많아 모델이 다 나열하지 못함</translation>
    </message>
    <message>
        <source>%1 was edited, or not written by a job.</source>
        <translation>%1 파일은 편집되었거나 작업이 쓴 파일이 아닙니다.</translation>
    </message>
    <message>
        <source>%1 was stretched, so that %2 is black and %3 is white.</source>
        <translation>%1 파일의 밝기 범위를 늘렸습니다(검정 %2, 흰색 %3).</translation>
    </message>
    <message>
        <source>%1 withheld the answer, for the reason &apos;%2&apos;.</source>
        <translation>%1에서 답변을 거부했습니다. 사유: &apos;%2&apos;.</translation>
    </message>
    <message>
        <source>%1 worker(s)</source>
        <translation>worker %1개</translation>
    </message>
    <message>
        <source>%1% overlap</source>
        <translation>겹침 %1%</translation>
    </message>
    <message>
        <source>%1, and asks to wait %2</source>
        <translation>%1. 서버가 요청한 대기 시간은 %2입니다</translation>
    </message>
    <message>
        <source>%1, batches of up to %2</source>
        <translation>%1, 배치당 최대 %2개</translation>
    </message>
    <message>
        <source>%1, given for model &apos;%2&apos;, is neither a file nor a folder.</source>
        <translation>&apos;%2&apos; 모델에 지정한 %1 경로는 파일도 폴더도 아닙니다.</translation>
    </message>
    <message>
        <source>%1, in each of %2, and a task&apos;s share is %3.</source>
        <translation>%2에서 각각 %1. 태스크 하나의 몫은 %3입니다.</translation>
    </message>
    <message>
        <source>%1, nor does its disk.</source>
        <translation>%1. 디스크도 응답하지 않습니다.</translation>
    </message>
    <message>
        <source>%1, or a file just after it, has not answered for %2</source>
        <translation>%1 파일이나 바로 다음 파일이 %2 동안 응답하지 않았습니다</translation>
    </message>
    <message>
        <source>%1, then try again.</source>
        <translation>%1. 그런 다음 다시 시도하세요.</translation>
    </message>
    <message>
        <source>%1, with %2 for decoding</source>
        <translation>%1, 디코딩에 %2</translation>
    </message>
    <message>
        <source>&apos;%1&apos; cannot be a batch id.</source>
        <translation>&apos;%1&apos; 값은 배치 ID로 쓸 수 없습니다.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; cannot be a job id.</source>
        <translation>&apos;%1&apos; 값은 작업 ID로 쓸 수 없습니다.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; cannot be a model&apos;s id, since no part may be &apos;onnx&apos;.</source>
        <translation>어느 부분도 &apos;onnx&apos;일 수 없으므로 &apos;%1&apos; 값은 모델 ID로 쓸 수 없습니다.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; cannot be a model&apos;s id.</source>
        <translation>&apos;%1&apos; 값은 모델 ID로 쓸 수 없습니다.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; cannot be a name.</source>
        <translation>&apos;%1&apos; 값은 이름으로 쓸 수 없습니다.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; cannot name a Workflow.</source>
        <translation>&apos;%1&apos; 이름은 Workflow에 쓸 수 없습니다.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; differs from another only in capitals.</source>
        <translation>&apos;%1&apos; 항목이 다른 항목과 대소문자만 다릅니다.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; does not set a clock.</source>
        <translation>&apos;%1&apos; 값으로는 시계를 맞출 수 없습니다.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; has more rows than a sheet holds, and goes on in &apos;%2 2&apos;.</source>
        <translation>&apos;%1&apos; 시트의 행이 한도를 넘어 &apos;%2 2&apos; 시트로 이어집니다.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is a custom Python block, whose code would run with your rights.</source>
        <translation>&apos;%1&apos; 블록은 사용자의 권한으로 코드가 실행되는 사용자 정의 Python 블록입니다.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is a model for %2, but this block needs one for %3.</source>
        <translation>&apos;%1&apos; 모델은 %2용이지만 이 블록에는 %3용 모델이 필요합니다.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is missing, or of the wrong type.</source>
        <translation>&apos;%1&apos; 항목이 없거나 자료형이 다릅니다.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is missing.</source>
        <translation>&apos;%1&apos; 항목이 없습니다.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is neither in the catalogue nor a Hugging Face repository, which is named OWNER/NAME.</source>
        <translation>&apos;%1&apos; 이름은 카탈로그에 없고, 소유자/이름 형식의 Hugging Face 저장소도 아닙니다.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is no long option of sbatch.</source>
        <translation>&apos;%1&apos; 값은 sbatch의 긴 옵션이 아닙니다.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is not a model id.</source>
        <translation>&apos;%1&apos; 값은 모델 ID가 아닙니다.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is not a readable file, a saved Workflow or a template.</source>
        <translation>&apos;%1&apos; 항목은 읽을 수 있는 파일도, 저장된 Workflow나 템플릿도 아닙니다.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is not a selector.</source>
        <translation>&apos;%1&apos; 값은 셀렉터가 아닙니다.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is not a size.</source>
        <translation>&apos;%1&apos; 값은 크기가 아닙니다.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is not a time, such as 2024-05-01 or &quot;2024-05-01 08:30&quot;.</source>
        <translation>&apos;%1&apos; 값은 2024-05-01이나 &quot;2024-05-01 08:30&quot; 같은 시각이 아닙니다.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is not an interval of whole seconds, such as 30s, 15m, 1h or 1d.</source>
        <translation>&apos;%1&apos; 값은 30s, 15m, 1h, 1d 같은 초 단위의 시간 구간이 아닙니다.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is not one of the names in &apos;data&apos;.</source>
        <translation>&apos;%1&apos; 이름이 &apos;data&apos;에 없습니다.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is of YOLO-World&apos;s first generation, which Framemill does not run.</source>
        <translation>&apos;%1&apos; 모델은 Framemill이 실행하지 않는 1세대 YOLO-World입니다.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is one file of the catalogue.</source>
        <translation>&apos;%1&apos; 모델은 카탈로그의 단일 파일입니다.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is required.</source>
        <translation>&apos;%1&apos; 항목이 필요합니다.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is the block&apos;s own output.</source>
        <translation>&apos;%1&apos; 이름은 블록 자체의 출력입니다.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; leads out of the model&apos;s folder.</source>
        <translation>&apos;%1&apos; 경로가 모델 폴더를 벗어납니다.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; must be from %2 to 1.</source>
        <translation>&apos;%1&apos; 값은 %2부터 1까지여야 합니다.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; must be from 1 to %2.</source>
        <translation>&apos;%1&apos; 값은 1부터 %2까지여야 합니다.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; names no bands.</source>
        <translation>&apos;%1&apos; 값은 밴드 번호가 아닙니다.</translation>
    </message>
    <message>
        <source>&apos;class_map&apos; has no entry for the class &apos;%1&apos;.</source>
        <translation>&apos;class_map&apos;에 &apos;%1&apos; 클래스의 항목이 없습니다.</translation>
    </message>
    <message>
        <source>&apos;error_status&apos; is the block&apos;s own output.</source>
        <translation>&apos;error_status&apos;는 블록 자체의 출력입니다.</translation>
    </message>
    <message>
        <source>&apos;remote_dispatch&apos; sends the step&apos;s inputs over the network to another server, which Framemill does not do.</source>
        <translation>&apos;remote_dispatch&apos;는 스텝의 입력을 네트워크로 다른 서버에 보내며, Framemill은 이를 지원하지 않습니다.</translation>
    </message>
    <message>
        <source>&apos;top&apos; is &apos;%1&apos;, which is not among the &apos;predictions&apos;.</source>
        <translation>&apos;top&apos;의 &apos;%1&apos; 값이 &apos;predictions&apos;에 없습니다.</translation>
    </message>
    <message>
        <source>(no class)</source>
        <translation>(no class)</translation>
    </message>
    <message>
        <source>--gpus chooses among this machine&apos;s GPUs, and a cluster gives each task its own.</source>
        <translation>“사용할 GPU”는 이 머신의 GPU를 고르는 설정이며, 클러스터는 태스크마다 GPU를 따로 배정합니다.</translation>
    </message>
    <message>
        <source>--gpus takes up to 64 numbers, such as 0,1, and not &apos;%1&apos;.</source>
        <translation>--gpus takes up to 64 numbers, such as 0,1, and not &apos;%1&apos;.</translation>
    </message>
    <message>
        <source>--image-outputs-to-save saves nothing without --save-image-outputs or --save-video.</source>
        <translation>“이미지 출력 저장”이나 “동영상 저장”을 켜지 않으면 “저장할 출력”은 효과가 없습니다.</translation>
    </message>
    <message>
        <source>--max-attempts must be at least 1.</source>
        <translation>--max-attempts must be at least 1.</translation>
    </message>
    <message>
        <source>--model gives a file for &apos;%1&apos;, but no step names that model.</source>
        <translation>“모델 파일”에 &apos;%1&apos; 모델의 파일이 있지만 이 모델을 쓰는 스텝이 없습니다.</translation>
    </message>
    <message>
        <source>--notifications-url must start with https:// or http://.</source>
        <translation>--notifications-url must start with https:// or http://.</translation>
    </message>
    <message>
        <source>--parallel-downloads must be from 1 to 64.</source>
        <translation>--parallel-downloads must be from 1 to 64.</translation>
    </message>
    <message>
        <source>--references must be a local file or an https:// URL.</source>
        <translation>--references must be a local file or an https:// URL.</translation>
    </message>
    <message>
        <source>--save-video needs an output that holds one image for each frame, and the Workflow has none.</source>
        <translation>“동영상 저장”에는 프레임마다 이미지가 하나씩 담긴 출력이 필요한데 Workflow에 없습니다.</translation>
    </message>
    <message>
        <source>--slurm-option needs --backend slurm.</source>
        <translation>“Slurm 옵션”을 쓰려면 “실행 위치”가 “Slurm 클러스터”여야 합니다.</translation>
    </message>
    <message>
        <source>.onnx or</source>
        <translation>.onnx or</translation>
    </message>
    <message>
        <source>0.1 is a tenth, and 1 never stops it.</source>
        <translation>0.1 is a tenth, and 1 never stops it.</translation>
    </message>
    <message>
        <source>A %1 would make step &apos;%2&apos; send real requests, many of them twice.</source>
        <translation>시험 실행(%1)을 하면 &apos;%2&apos; 스텝이 실제 요청을 보내며, 그중 다수는 두 번 전송됩니다.</translation>
    </message>
    <message>
        <source>A Classification Model can name what single frames show.</source>
        <translation>프레임 하나하나의 내용은 Classification Model로 분류할 수 있습니다.</translation>
    </message>
    <message>
        <source>A JPEG cannot hold %1 x %2 pixels: each side must be 1 to %3.</source>
        <translation>JPEG에는 %1 x %2픽셀을 담을 수 없습니다. 각 변은 1부터 %3까지여야 합니다.</translation>
    </message>
    <message>
        <source>A Keypoint Detection Model can find the eyes and the nose.</source>
        <translation>눈과 코는 Keypoint Detection Model로 찾을 수 있습니다.</translation>
    </message>
    <message>
        <source>A PNG cannot hold %1 x %2 pixels: each side must be 1 to %3.</source>
        <translation>PNG에는 %1 x %2픽셀을 담을 수 없습니다. 각 변은 1부터 %3까지여야 합니다.</translation>
    </message>
    <message>
        <source>A Workflow that may hold secrets must be under 127 KiB with its parameters, to reach the nodes in private.</source>
        <translation>비밀 값이 있을 수 있는 Workflow를 노드에 안전하게 보내려면 파라미터를 포함해 127 KiB 미만이어야 합니다.</translation>
    </message>
    <message>
        <source>A box needs its left, top, right and bottom in the pixels of %1.</source>
        <translation>박스에는 %1 파일의 픽셀 단위로 왼쪽, 위, 오른쪽, 아래 좌표가 필요합니다.</translation>
    </message>
    <message>
        <source>A calibration needs four points in order around a stretch of road, no three in a line.</source>
        <translation>도로 구간을 둘러싸는 점 네 개를 순서대로 찍으세요. 세 점이 한 직선 위에 있으면 안 됩니다.</translation>
    </message>
    <message>
        <source>A calibration needs the metres AB and BC of a rectangle, or else AB, BC, CD, DA and the diagonal AC.</source>
        <translation>직사각형이면 AB와 BC, 아니면 AB, BC, CD, DA와 대각선 AC의 길이(미터)가 필요합니다.</translation>
    </message>
    <message>
        <source>A checkpoint is over 1 GiB.</source>
        <translation>체크포인트가 1 GiB를 넘습니다.</translation>
    </message>
    <message>
        <source>A clock is set for &apos;%1&apos;, but no row is of that file or folder.</source>
        <translation>&apos;%1&apos;의 시계가 설정되어 있지만 그 파일이나 폴더의 결과가 없습니다.</translation>
    </message>
    <message>
        <source>A clock is set so far back that a time falls before 1971.</source>
        <translation>시계를 너무 많이 되돌려 1971년보다 앞선 시각이 생깁니다.</translation>
    </message>
    <message>
        <source>A correction needs an id, a subject and frames in order.</source>
        <translation>수정 기록에는 ID, 대상, 순서에 맞는 프레임이 필요합니다.</translation>
    </message>
    <message>
        <source>A decoder&apos;s answer is damaged.</source>
        <translation>디코더의 응답이 손상되었습니다.</translation>
    </message>
    <message>
        <source>A folder&apos;s videos are taken to follow one another, starting at 0:00:00.</source>
        <translation>한 폴더의 동영상은 0:00:00부터 차례로 이어지는 것으로 간주합니다.</translation>
    </message>
    <message>
        <source>A frame rate must be above 0, or 0 for every frame.</source>
        <translation>프레임 속도는 0보다 커야 하며, 0은 모든 프레임을 뜻합니다.</translation>
    </message>
    <message>
        <source>A job cannot process its own output.</source>
        <translation>작업은 자신의 출력을 처리할 수 없습니다.</translation>
    </message>
    <message>
        <source>A job on Slurm needs an output folder that every node sees, outside the data folder.</source>
        <translation>Slurm 작업에는 데이터 폴더 밖에 있고 모든 노드에서 보이는 출력 폴더가 필요합니다.</translation>
    </message>
    <message>
        <source>A line of transforms.jsonl beside it cannot be read.</source>
        <translation>옆에 있는 transforms.jsonl에 읽을 수 없는 줄이 있습니다.</translation>
    </message>
    <message>
        <source>A long option for sbatch, such as partition=gpu.</source>
        <translation>A long option for sbatch, such as partition=gpu.</translation>
    </message>
    <message>
        <source>A mask spans more than 2^30 pixels.</source>
        <translation>마스크의 범위가 2^30픽셀을 넘습니다.</translation>
    </message>
    <message>
        <source>A mask&apos;s size is negative, or more than 1,048,576 pixels a side.</source>
        <translation>마스크의 크기가 음수이거나 한 변이 1,048,576픽셀을 넘습니다.</translation>
    </message>
    <message>
        <source>A model has no files.</source>
        <translation>파일이 없는 모델이 있습니다.</translation>
    </message>
    <message>
        <source>A model of the job &apos;%1&apos; has changed since the job began, so the rows would come from two models.</source>
        <translation>&apos;%1&apos; 작업을 시작한 뒤 모델이 바뀌어, 계속하면 두 모델의 결과가 섞입니다.</translation>
    </message>
    <message>
        <source>A model was replaced after the job began, and the new one was not used.</source>
        <translation>작업을 시작한 뒤 모델이 교체되었으며 새 모델은 사용하지 않았습니다.</translation>
    </message>
    <message>
        <source>A model&apos;s settings must be UTF-8 text.</source>
        <translation>모델 설정은 UTF-8 텍스트여야 합니다.</translation>
    </message>
    <message>
        <source>A name to show for the job.</source>
        <translation>A name to show for the job.</translation>
    </message>
    <message>
        <source>A new box needs a class.</source>
        <translation>새 박스에는 클래스가 필요합니다.</translation>
    </message>
    <message>
        <source>A sample needs at least one item.</source>
        <translation>샘플에는 항목이 하나 이상 필요합니다.</translation>
    </message>
    <message>
        <source>A set of networks takes no settings.</source>
        <translation>네트워크 묶음에는 설정을 지정할 수 없습니다.</translation>
    </message>
    <message>
        <source>A setting must be a name and a value.</source>
        <translation>설정은 이름과 값으로 되어 있어야 합니다.</translation>
    </message>
    <message>
        <source>A shard&apos;s records are of another release.</source>
        <translation>다른 릴리스에서 만든 샤드 기록이 있습니다.</translation>
    </message>
    <message>
        <source>A slice must have %1 pixels or more.</source>
        <translation>슬라이스는 %1픽셀 이상이어야 합니다.</translation>
    </message>
    <message>
        <source>A task came close to its share of --max-memory, %1.</source>
        <translation>한 태스크가 “메모리 한도” 중 자기 몫(%1)에 가까워졌습니다.</translation>
    </message>
    <message>
        <source>Add &quot;%1&quot;, %2, to %3.</source>
        <translation>%3 파일에 &quot;%1&quot; 항목(%2)을 추가하세요.</translation>
    </message>
    <message>
        <source>Add &quot;%1&quot;, as %2, to %3.</source>
        <translation>%3 파일에 &quot;%1&quot; 항목을 %2 형식으로 추가하세요.</translation>
    </message>
    <message>
        <source>Add &quot;version&quot;: &quot;1.0&quot;.</source>
        <translation>&quot;version&quot;: &quot;1.0&quot;을 추가하세요.</translation>
    </message>
    <message>
        <source>Add a detector&apos;s `predictions` to the Workflow&apos;s outputs, and run it again.</source>
        <translation>탐지 모델의 `predictions`를 Workflow의 출력에 추가한 뒤 다시 실행하세요.</translation>
    </message>
    <message>
        <source>Add a line for each.</source>
        <translation>Add a line for each.</translation>
    </message>
    <message>
        <source>Add a model&apos;s `predictions` to the Workflow&apos;s outputs, and run it again.</source>
        <translation>모델의 `predictions`를 Workflow의 출력에 추가한 뒤 다시 실행하세요.</translation>
    </message>
    <message>
        <source>Add a model&apos;s `predictions` to them.</source>
        <translation>모델의 `predictions`를 출력에 추가하세요.</translation>
    </message>
    <message>
        <source>Add a visualization step, and make its image an output.</source>
        <translation>시각화 스텝을 추가하고 그 이미지를 출력으로 만드세요.</translation>
    </message>
    <message>
        <source>Add an input of type WorkflowImage.</source>
        <translation>WorkflowImage 유형의 입력을 추가하세요.</translation>
    </message>
    <message>
        <source>Add it to the step&apos;s parameters.</source>
        <translation>스텝의 파라미터에 추가하세요.</translation>
    </message>
    <message>
        <source>Add it, or change the mapping.</source>
        <translation>키를 추가하거나 매핑을 바꾸세요.</translation>
    </message>
    <message>
        <source>Add it.</source>
        <translation>추가하세요.</translation>
    </message>
    <message>
        <source>Add one to its metadata file.</source>
        <translation>메타데이터 파일에 값을 추가하세요.</translation>
    </message>
    <message>
        <source>Add one, or set &apos;strict&apos; to false.</source>
        <translation>항목을 추가하거나 &apos;strict&apos;를 false로 설정하세요.</translation>
    </message>
    <message>
        <source>Add one.</source>
        <translation>항목을 추가하세요.</translation>
    </message>
    <message>
        <source>Add the outputs to choose from.</source>
        <translation>선택할 출력을 추가하세요.</translation>
    </message>
    <message>
        <source>Add the tracker&apos;s detections to the Workflow&apos;s outputs.</source>
        <translation>트래커의 탐지 결과를 Workflow의 출력에 추가하세요.</translation>
    </message>
    <message>
        <source>Adding it to the library converts it to ONNX.</source>
        <translation>라이브러리에 추가하면 ONNX로 변환됩니다.</translation>
    </message>
    <message>
        <source>Adding it to the library unpacks it.</source>
        <translation>라이브러리에 추가하면 압축이 풀립니다.</translation>
    </message>
    <message>
        <source>After `hf auth login`, the hub allows more requests.</source>
        <translation>`hf auth login`을 하면 허브가 더 많은 요청을 허용합니다.</translation>
    </message>
    <message>
        <source>All shards must run on one kind of machine.</source>
        <translation>모든 샤드는 같은 유형의 머신에서 실행해야 합니다.</translation>
    </message>
    <message>
        <source>An earlier line has this name and another URL.</source>
        <translation>An earlier line has this name and another URL.</translation>
    </message>
    <message>
        <source>An id for the job: up to 20 characters of a-z, 0-9, _ and -.</source>
        <translation>An id for the job: up to 20 characters of a-z, 0-9, _ and -.</translation>
    </message>
    <message>
        <source>An image, a video, or a folder of them at any depth.</source>
        <translation>An image, a video, or a folder of them at any depth.</translation>
    </message>
    <message>
        <source>An interval must be at least a second long.</source>
        <translation>시간 구간은 1초 이상이어야 합니다.</translation>
    </message>
    <message>
        <source>An overlap must be from 0 to below 1.</source>
        <translation>겹침은 0 이상 1 미만이어야 합니다.</translation>
    </message>
    <message>
        <source>Another command is already working on %1.</source>
        <translation>다른 명령이 이미 %1에서 작업 중입니다.</translation>
    </message>
    <message>
        <source>Another command is correcting %1.</source>
        <translation>다른 명령이 %1 결과를 수정하고 있습니다.</translation>
    </message>
    <message>
        <source>Another command is still exporting to %1.</source>
        <translation>다른 명령이 아직 %1 폴더로 내보내는 중입니다.</translation>
    </message>
    <message>
        <source>Another command is still working on the batch &apos;%1&apos;.</source>
        <translation>다른 명령이 아직 &apos;%1&apos; 배치를 처리하고 있습니다.</translation>
    </message>
    <message>
        <source>Another export is writing %1.</source>
        <translation>다른 내보내기가 %1 경로에 쓰고 있습니다.</translation>
    </message>
    <message>
        <source>Another process sent a damaged message.</source>
        <translation>다른 프로세스가 손상된 메시지를 보냈습니다.</translation>
    </message>
    <message>
        <source>Another program is writing to it, or was stopped while it did.</source>
        <translation>다른 프로그램이 기록 중이거나 기록하던 중에 정지되었습니다.</translation>
    </message>
    <message>
        <source>Answer this question about the picture in a few sentences at most.</source>
        <translation>Answer this question about the picture in a few sentences at most.</translation>
    </message>
    <message>
        <source>Apply ConvertImageToJPEG or ConvertImageToBase64.</source>
        <translation>ConvertImageToJPEG나 ConvertImageToBase64를 적용하세요.</translation>
    </message>
    <message>
        <source>Apply them with `gdalwarp`, and run the job on the result.</source>
        <translation>`gdalwarp`로 기준점을 적용한 파일로 작업을 실행하세요.</translation>
    </message>
    <message>
        <source>Area (conv)</source>
        <translation>Area (conv)</translation>
    </message>
    <message>
        <source>Area (converted)</source>
        <translation>Area (converted)</translation>
    </message>
    <message>
        <source>Area (mask)</source>
        <translation>Area (mask)</translation>
    </message>
    <message>
        <source>As given</source>
        <translation>처음 설정</translation>
    </message>
    <message>
        <source>Attempts go on for a day.</source>
        <translation>하루 동안 계속 시도합니다.</translation>
    </message>
    <message>
        <source>Auto is 50,000, or 2,000 on CPUs.</source>
        <translation>Auto is 50,000, or 2,000 on CPUs.</translation>
    </message>
    <message>
        <source>Bind it.</source>
        <translation>값을 연결하세요.</translation>
    </message>
    <message>
        <source>Boxes that cover no pixel of their picture were left out.</source>
        <translation>이미지와 한 픽셀도 겹치지 않는 박스는 제외했습니다.</translation>
    </message>
    <message>
        <source>Bring them to one level first, with Detections Stitch or Dimension Collapse.</source>
        <translation>먼저 Detections Stitch나 Dimension Collapse로 수준을 맞추세요.</translation>
    </message>
    <message>
        <source>But it gets %1, and &apos;%2&apos; gets %3.</source>
        <translation>그런데 이 필드가 받는 것은 %1, &apos;%2&apos; 필드가 받는 것은 %3입니다.</translation>
    </message>
    <message>
        <source>CENTER_OF_MASS needs masks.</source>
        <translation>CENTER_OF_MASS에는 마스크가 필요합니다.</translation>
    </message>
    <message>
        <source>CLIP Embedding describes images and texts in the same way.</source>
        <translation>CLIP Embedding도 같은 방식으로 이미지와 텍스트를 표현합니다.</translation>
    </message>
    <message>
        <source>CUDA 13 needs Turing (7.5) or later.</source>
        <translation>CUDA 13에는 Turing(7.5) 이상이 필요합니다.</translation>
    </message>
    <message>
        <source>Cannot %1: %2.</source>
        <translation>파일을 다룰 수 없습니다(%1): %2.</translation>
    </message>
    <message>
        <source>Cannot allocate memory</source>
        <translation>메모리를 할당할 수 없습니다</translation>
    </message>
    <message>
        <source>Cannot compress the results: %1.</source>
        <translation>결과를 압축할 수 없습니다: %1.</translation>
    </message>
    <message>
        <source>Cannot compress the results: libarchive failed.</source>
        <translation>결과를 압축할 수 없습니다: libarchive 오류입니다.</translation>
    </message>
    <message>
        <source>Cannot decode %1 from frame %2 on: %3.</source>
        <translation>%1 파일을 %2번 프레임부터 디코딩할 수 없습니다: %3.</translation>
    </message>
    <message>
        <source>Cannot decode %1: %2.</source>
        <translation>%1 파일을 디코딩할 수 없습니다: %2.</translation>
    </message>
    <message>
        <source>Cannot delete %1: %2.</source>
        <translation>삭제할 수 없습니다(%1): %2.</translation>
    </message>
    <message>
        <source>Cannot download %1.</source>
        <translation>%1 파일을 다운로드할 수 없습니다.</translation>
    </message>
    <message>
        <source>Cannot download the references.</source>
        <translation>Cannot download the references.</translation>
    </message>
    <message>
        <source>Cannot draw an output&apos;s image.</source>
        <translation>출력 이미지를 그릴 수 없습니다.</translation>
    </message>
    <message>
        <source>Cannot list %1: %2.</source>
        <translation>폴더의 목록을 읽을 수 없습니다(%1): %2.</translation>
    </message>
    <message>
        <source>Cannot look up the repository %1: %2.</source>
        <translation>%1 저장소를 조회할 수 없습니다: %2.</translation>
    </message>
    <message>
        <source>Cannot read %1.</source>
        <translation>파일을 읽을 수 없습니다(%1).</translation>
    </message>
    <message>
        <source>Cannot read %1: %2.</source>
        <translation>파일을 읽을 수 없습니다(%1): %2.</translation>
    </message>
    <message>
        <source>Cannot read the input %1: %2.</source>
        <translation>입력을 읽을 수 없습니다(%1): %2.</translation>
    </message>
    <message>
        <source>Cannot read the input %1: it does not exist.</source>
        <translation>입력을 읽을 수 없습니다(%1): 해당 경로가 없습니다.</translation>
    </message>
    <message>
        <source>Cannot read the labels in %1: %2.</source>
        <translation>%1의 라벨을 읽을 수 없습니다: %2.</translation>
    </message>
    <message>
        <source>Cannot share memory with another process: %1.</source>
        <translation>다른 프로세스와 메모리를 공유할 수 없습니다: %1.</translation>
    </message>
    <message>
        <source>Cannot start %1: %2.</source>
        <translation>%1 프로그램을 시작할 수 없습니다: %2.</translation>
    </message>
    <message>
        <source>Cannot use the job store %1: %2.</source>
        <translation>작업 저장소(%1)를 사용할 수 없습니다: %2.</translation>
    </message>
    <message>
        <source>Cannot use the manifest %1.</source>
        <translation>매니페스트를 사용할 수 없습니다(%1).</translation>
    </message>
    <message>
        <source>Cannot use the metadata in %1.</source>
        <translation>%1 파일의 메타데이터를 사용할 수 없습니다.</translation>
    </message>
    <message>
        <source>Cannot write %1: %2.</source>
        <translation>파일을 쓸 수 없습니다(%1): %2.</translation>
    </message>
    <message>
        <source>Cannot write the video %1: %2.</source>
        <translation>동영상을 쓸 수 없습니다(%1): %2.</translation>
    </message>
    <message>
        <source>Change &apos;other&apos;.</source>
        <translation>&apos;other&apos;를 바꾸세요.</translation>
    </message>
    <message>
        <source>Change --gpus.</source>
        <translation>“사용할 GPU” 설정을 바꾸세요.</translation>
    </message>
    <message>
        <source>Change the block or the model.</source>
        <translation>블록이나 모델을 바꾸세요.</translation>
    </message>
    <message>
        <source>Check %1.</source>
        <translation>%1 파일을 확인하세요.</translation>
    </message>
    <message>
        <source>Check &apos;%1&apos;.</source>
        <translation>&apos;%1&apos; 값을 확인하세요.</translation>
    </message>
    <message>
        <source>Check HF_ENDPOINT, and whether the network wants you to sign in.</source>
        <translation>HF_ENDPOINT를 확인하고, 로그인이 필요한 네트워크인지 확인하세요.</translation>
    </message>
    <message>
        <source>Check HF_ENDPOINT.</source>
        <translation>HF_ENDPOINT를 확인하세요.</translation>
    </message>
    <message>
        <source>Check it.</source>
        <translation>파일을 확인하세요.</translation>
    </message>
    <message>
        <source>Check its &quot;input_size&quot;, or export it again.</source>
        <translation>&quot;input_size&quot;를 확인하거나 다시 내보내세요.</translation>
    </message>
    <message>
        <source>Check its configuration.</source>
        <translation>설정을 확인하세요.</translation>
    </message>
    <message>
        <source>Check its disk or share, then run the job again.</source>
        <translation>디스크나 공유 폴더를 확인한 뒤 작업을 다시 실행하세요.</translation>
    </message>
    <message>
        <source>Check its disk.</source>
        <translation>디스크를 확인하세요.</translation>
    </message>
    <message>
        <source>Check its driver, or pass --machine-type cpu.</source>
        <translation>드라이버를 확인하거나 “머신 유형”을 CPU로 바꾸세요.</translation>
    </message>
    <message>
        <source>Check its permissions and its disk.</source>
        <translation>권한과 디스크를 확인하세요.</translation>
    </message>
    <message>
        <source>Check its shape.</source>
        <translation>형태를 확인하세요.</translation>
    </message>
    <message>
        <source>Check one, and set the camera&apos;s clock if it is off.</source>
        <translation>하나를 확인해 보고 시각이 틀리면 카메라의 시계를 맞추세요.</translation>
    </message>
    <message>
        <source>Check that %1 is the right file, or export it again.</source>
        <translation>%1 파일이 맞는지 확인하거나 다시 내보내세요.</translation>
    </message>
    <message>
        <source>Check that disk and its permissions</source>
        <translation>해당 디스크와 권한을 확인하세요</translation>
    </message>
    <message>
        <source>Check that disk and its permissions, then try again.</source>
        <translation>해당 디스크와 권한을 확인한 뒤 다시 시도하세요.</translation>
    </message>
    <message>
        <source>Check that every node sees this program, the input and the output at the same paths; the job&apos;s log says where their messages are.</source>
        <translation>모든 노드에서 이 프로그램, 입력, 출력이 같은 경로에 보이는지 확인하세요. 태스크의 메시지 위치는 작업 로그에 있습니다.</translation>
    </message>
    <message>
        <source>Check that it is the model&apos;s.</source>
        <translation>모델의 압축 파일이 맞는지 확인하세요.</translation>
    </message>
    <message>
        <source>Check that it is the right file, or export it again.</source>
        <translation>올바른 파일인지 확인하거나 다시 내보내세요.</translation>
    </message>
    <message>
        <source>Check that it is the right file, or shorten it.</source>
        <translation>올바른 파일인지 확인하거나 크기를 줄이세요.</translation>
    </message>
    <message>
        <source>Check that it is the right file.</source>
        <translation>올바른 파일인지 확인하세요.</translation>
    </message>
    <message>
        <source>Check that the file exists and that you may read it.</source>
        <translation>파일이 있는지, 읽을 권한이 있는지 확인하세요.</translation>
    </message>
    <message>
        <source>Check that the labels are of these pictures, and that COCO&apos;s boxes are x, y, width and height in pixels.</source>
        <translation>이 이미지의 라벨이 맞는지, COCO 박스가 픽셀 단위의 x, y, 너비, 높이인지 확인하세요.</translation>
    </message>
    <message>
        <source>Check that the server runs and can be reached.</source>
        <translation>서버가 실행 중이고 접속할 수 있는지 확인하세요.</translation>
    </message>
    <message>
        <source>Check the address and the model&apos;s name.</source>
        <translation>주소와 모델 이름을 확인하세요.</translation>
    </message>
    <message>
        <source>Check the cluster and each --slurm-option, then restart the job.</source>
        <translation>클러스터와 “Slurm 옵션”을 확인한 뒤 작업을 다시 시작하세요.</translation>
    </message>
    <message>
        <source>Check the connection and any HF_ENDPOINT, and try again.</source>
        <translation>네트워크 연결과 HF_ENDPOINT 설정을 확인한 뒤 다시 시도하세요.</translation>
    </message>
    <message>
        <source>Check the connection, and any proxy, HF_ENDPOINT or HF_TOKEN, and try again.</source>
        <translation>네트워크 연결과 프록시, HF_ENDPOINT, HF_TOKEN 설정을 확인한 뒤 다시 시도하세요.</translation>
    </message>
    <message>
        <source>Check the disk&apos;s free space and permissions.</source>
        <translation>디스크의 여유 공간과 권한을 확인하세요.</translation>
    </message>
    <message>
        <source>Check the folder and its free space</source>
        <translation>폴더와 여유 공간을 확인하세요</translation>
    </message>
    <message>
        <source>Check the folder&apos;s permissions and its disk.</source>
        <translation>폴더의 권한과 디스크를 확인하세요.</translation>
    </message>
    <message>
        <source>Check the folder&apos;s permissions.</source>
        <translation>폴더의 권한을 확인하세요.</translation>
    </message>
    <message>
        <source>Check the installation and the machine&apos;s free memory.</source>
        <translation>설치 상태와 머신의 여유 메모리를 확인하세요.</translation>
    </message>
    <message>
        <source>Check the key.</source>
        <translation>키를 확인하세요.</translation>
    </message>
    <message>
        <source>Check the machine&apos;s memory and GPU, or try another --machine-type.</source>
        <translation>머신의 메모리와 GPU를 확인하거나 다른 “머신 유형”을 선택하세요.</translation>
    </message>
    <message>
        <source>Check the name and the revision.</source>
        <translation>이름과 리비전을 확인하세요.</translation>
    </message>
    <message>
        <source>Check the name.</source>
        <translation>이름을 확인하세요.</translation>
    </message>
    <message>
        <source>Check the path and its permissions.</source>
        <translation>경로와 권한을 확인하세요.</translation>
    </message>
    <message>
        <source>Check the path, or download it again.</source>
        <translation>경로를 확인하거나 다시 다운로드하세요.</translation>
    </message>
    <message>
        <source>Check the path.</source>
        <translation>경로를 확인하세요.</translation>
    </message>
    <message>
        <source>Check the shift.</source>
        <translation>보정 시간을 확인하세요.</translation>
    </message>
    <message>
        <source>Check the step that made it.</source>
        <translation>이 이미지를 만든 스텝을 확인하세요.</translation>
    </message>
    <message>
        <source>Check their permissions and their disk.</source>
        <translation>권한과 디스크를 확인하세요.</translation>
    </message>
    <message>
        <source>Choose &apos;Class&apos;, or data that an earlier step adds.</source>
        <translation>&apos;Class&apos;나 앞 스텝이 추가하는 데이터를 선택하세요.</translation>
    </message>
    <message>
        <source>Choose &apos;object-detection&apos;.</source>
        <translation>&apos;object-detection&apos;을 선택하세요.</translation>
    </message>
    <message>
        <source>Choose &apos;openrouter&apos;, with your own key or with a server of your own as &apos;base_url&apos;.</source>
        <translation>&apos;openrouter&apos;를 선택하고 본인의 키를 쓰거나 &apos;base_url&apos;에 본인의 서버를 지정하세요.</translation>
    </message>
    <message>
        <source>Choose CENTER.</source>
        <translation>CENTER를 선택하세요.</translation>
    </message>
    <message>
        <source>Choose a name without a slash.</source>
        <translation>슬래시가 없는 이름을 선택하세요.</translation>
    </message>
    <message>
        <source>Choose a short name that no template has, without a dot in front.</source>
        <translation>템플릿과 겹치지 않고 점으로 시작하지 않는 짧은 이름을 선택하세요.</translation>
    </message>
    <message>
        <source>Choose among %1 with --workflow-output.</source>
        <translation>“사진” 탭의 “출력”에서 %1 중 하나를 선택하세요.</translation>
    </message>
    <message>
        <source>Choose an empty folder.</source>
        <translation>빈 폴더를 선택하세요.</translation>
    </message>
    <message>
        <source>Choose another --batch-id.</source>
        <translation>Choose another --batch-id.</translation>
    </message>
    <message>
        <source>Choose another --id.</source>
        <translation>다른 “모델 ID”를 입력하세요.</translation>
    </message>
    <message>
        <source>Choose another --job-id, or delete that job.</source>
        <translation>그 작업을 삭제하거나 새 작업을 만드세요.</translation>
    </message>
    <message>
        <source>Choose another --job-id.</source>
        <translation>Choose another --job-id.</translation>
    </message>
    <message>
        <source>Choose another --output, or pass --overwrite to replace it.</source>
        <translation>다른 “출력 폴더”를 선택하세요.</translation>
    </message>
    <message>
        <source>Choose another --output.</source>
        <translation>다른 “출력 폴더”를 선택하세요.</translation>
    </message>
    <message>
        <source>Choose another --target-dir, or pass --override-existing to replace it.</source>
        <translation>다른 폴더를 선택하세요.</translation>
    </message>
    <message>
        <source>Choose another file.</source>
        <translation>다른 파일을 선택하세요.</translation>
    </message>
    <message>
        <source>Choose another model for this step.</source>
        <translation>이 스텝에는 다른 모델을 선택하세요.</translation>
    </message>
    <message>
        <source>Choose another name, or replace it with --overwrite.</source>
        <translation>“변경…”에서 다른 이름을 선택하세요.</translation>
    </message>
    <message>
        <source>Choose another name.</source>
        <translation>다른 이름을 선택하세요.</translation>
    </message>
    <message>
        <source>Choose another size.</source>
        <translation>다른 크기를 선택하세요.</translation>
    </message>
    <message>
        <source>Choose another.</source>
        <translation>다른 이름을 선택하세요.</translation>
    </message>
    <message>
        <source>Choose en (English) or ko (Korean).</source>
        <translation>Choose en (English) or ko (Korean).</translation>
    </message>
    <message>
        <source>Choose longer intervals, or fewer files.</source>
        <translation>시간 구간을 늘리거나 파일 수를 줄이세요.</translation>
    </message>
    <message>
        <source>Choose one with --file: %1.</source>
        <translation>“ONNX 파일”에 다음 중 하나를 입력하세요: %1.</translation>
    </message>
    <message>
        <source>Choose others with --bands.</source>
        <translation>“고급 옵션”의 “TIFF 밴드”에서 다른 밴드를 선택하세요.</translation>
    </message>
    <message>
        <source>Choose that.</source>
        <translation>그 클래스를 선택하세요.</translation>
    </message>
    <message>
        <source>Choose the output to score with --workflow-output.</source>
        <translation>Choose the output to score with --workflow-output.</translation>
    </message>
    <message>
        <source>Choose them with --bands.</source>
        <translation>“고급 옵션”의 “TIFF 밴드”에서 선택하세요.</translation>
    </message>
    <message>
        <source>Class and Confidence</source>
        <translation>Class and Confidence</translation>
    </message>
    <message>
        <source>Classes count from 0</source>
        <translation>클래스 번호는 0부터 셉니다</translation>
    </message>
    <message>
        <source>Combine sets of the same kind, or use Detections Consensus with one vote.</source>
        <translation>같은 종류끼리 합치거나 Detections Consensus를 투표 수 1로 사용하세요.</translation>
    </message>
    <message>
        <source>Combine several statements instead.</source>
        <translation>대신 여러 조건을 조합하세요.</translation>
    </message>
    <message>
        <source>Compare numbers with numbers; ToNumber converts text.</source>
        <translation>숫자끼리 비교하세요. 텍스트는 ToNumber로 변환할 수 있습니다.</translation>
    </message>
    <message>
        <source>Compare without that step.</source>
        <translation>그 스텝을 빼고 비교하세요.</translation>
    </message>
    <message>
        <source>Connect an output of the right kind.</source>
        <translation>종류가 맞는 출력을 연결하세요.</translation>
    </message>
    <message>
        <source>Connect it again, then resume the job or repeat the command.</source>
        <translation>디스크를 다시 연결한 뒤 작업을 재개하세요.</translation>
    </message>
    <message>
        <source>Connect some, or use static mode.</source>
        <translation>객체를 연결하거나 static 모드를 사용하세요.</translation>
    </message>
    <message>
        <source>Connect that again, then resume the job.</source>
        <translation>디스크를 다시 연결한 뒤 작업을 재개하세요.</translation>
    </message>
    <message>
        <source>Content-Type: application/json</source>
        <translation>Content-Type: application/json</translation>
    </message>
    <message>
        <source>Continue it with `fg` in its terminal, or end it with `kill -KILL %1`, which keeps its finished work.</source>
        <translation>해당 터미널에서 `fg`로 계속하거나 `kill -KILL %1` 명령으로 종료하세요. 종료해도 완료된 결과는 남습니다.</translation>
    </message>
    <message>
        <source>Continue it with `kill -CONT %1`, or end it.</source>
        <translation>`kill -CONT %1` 명령으로 계속하게 하거나 종료하세요.</translation>
    </message>
    <message>
        <source>Continue or end that.</source>
        <translation>그 프로그램을 계속하게 하거나 종료하세요.</translation>
    </message>
    <message>
        <source>Convert it to H.264.</source>
        <translation>H.264로 변환하세요.</translation>
    </message>
    <message>
        <source>Convert it, or move it out of the input folder.</source>
        <translation>형식을 변환하거나 입력 폴더 밖으로 옮기세요.</translation>
    </message>
    <message>
        <source>Convert it.</source>
        <translation>형식을 변환하세요.</translation>
    </message>
    <message>
        <source>Convert only files that you trust.</source>
        <translation>신뢰할 수 있는 파일만 변환하세요.</translation>
    </message>
    <message>
        <source>Converting %1 loads it in Python, which runs any code that it holds, with your rights.</source>
        <translation>%1 파일을 변환하려면 Python에서 불러와야 하며, 이때 파일에 든 코드가 사용자의 권한으로 실행됩니다.</translation>
    </message>
    <message>
        <source>Converting a model needs Python, but &apos;%1&apos; cannot be started.</source>
        <translation>모델을 변환하려면 Python이 필요하지만 &apos;%1&apos; 프로그램을 시작할 수 없습니다.</translation>
    </message>
    <message>
        <source>Converting needs Python 3.10 or later with its venv module, and the first time the internet.</source>
        <translation>변환에는 venv 모듈이 있는 Python 3.10 이상이 필요하고, 처음에는 인터넷도 필요합니다.</translation>
    </message>
    <message>
        <source>Coordinates are fractions of the picture&apos;s width and height, from 0 at its top left corner to 1.</source>
        <translation>Coordinates are fractions of the picture&apos;s width and height, from 0 at its top left corner to 1.</translation>
    </message>
    <message>
        <source>Coordinates are percentages of the picture&apos;s width and height, from 0 at its top left corner to 100, with one decimal.</source>
        <translation>Coordinates are percentages of the picture&apos;s width and height, from 0 at its top left corner to 100, with one decimal.</translation>
    </message>
    <message>
        <source>Coordinates are pixels from the top left corner.</source>
        <translation>Coordinates are pixels from the top left corner.</translation>
    </message>
    <message>
        <source>Coordinates are whole numbers, from 0 at the left or top edge of the picture to %1 at its right or bottom edge.</source>
        <translation>Coordinates are whole numbers, from 0 at the left or top edge of the picture to %1 at its right or bottom edge.</translation>
    </message>
    <message>
        <source>Copy it again.</source>
        <translation>다시 복사하세요.</translation>
    </message>
    <message>
        <source>Copy it from its source again, or convert it.</source>
        <translation>원본에서 다시 복사하거나 형식을 변환하세요.</translation>
    </message>
    <message>
        <source>Copy it from its source again, or repair it.</source>
        <translation>원본에서 다시 복사하거나 파일을 복구하세요.</translation>
    </message>
    <message>
        <source>Copy it from its source again.</source>
        <translation>원본에서 다시 복사하세요.</translation>
    </message>
    <message>
        <source>Copy its JSON from Roboflow&apos;s editor (workspace &apos;%1&apos;) and import it under that name, or save it as workflows/%2.json in the data folder.</source>
        <translation>Roboflow 편집기(&apos;%1&apos; 워크스페이스)에서 JSON을 복사해 그 이름으로 가져오거나, 데이터 폴더에 workflows/%2.json으로 저장하세요.</translation>
    </message>
    <message>
        <source>Copy its JSON from Roboflow&apos;s editor and import it under that name, or save it as workflows/%1.json in the data folder.</source>
        <translation>Roboflow 편집기에서 JSON을 복사해 그 이름으로 가져오거나, 데이터 폴더에 workflows/%1.json으로 저장하세요.</translation>
    </message>
    <message>
        <source>Copy the whole folder</source>
        <translation>폴더 전체를 복사하세요</translation>
    </message>
    <message>
        <source>Correct &quot;layout&quot;, &quot;task&quot; or &quot;input_size&quot; in %1.</source>
        <translation>%1 파일의 &quot;layout&quot;, &quot;task&quot; 또는 &quot;input_size&quot;를 고치세요.</translation>
    </message>
    <message>
        <source>Correct it, or export the labels again.</source>
        <translation>파일을 고치거나 라벨을 다시 내보내세요.</translation>
    </message>
    <message>
        <source>Correct it, or unset it.</source>
        <translation>값을 고치거나 해제하세요.</translation>
    </message>
    <message>
        <source>Correct it, or unset the variable.</source>
        <translation>카탈로그를 고치거나 이 변수를 해제하세요.</translation>
    </message>
    <message>
        <source>Correct or remove it, or run the job again.</source>
        <translation>고치거나 삭제하거나, 작업을 다시 실행하세요.</translation>
    </message>
    <message>
        <source>Correct or remove it.</source>
        <translation>고치거나 삭제하세요.</translation>
    </message>
    <message>
        <source>Counts per interval need videos, and the outputs of a Line Counter or of Time in Zone.</source>
        <translation>시간 구간별 개수에는 동영상과 Line Counter 또는 Time in Zone의 출력이 필요합니다.</translation>
    </message>
    <message>
        <source>Crop or shrink it.</source>
        <translation>자르거나 크기를 줄이세요.</translation>
    </message>
    <message>
        <source>Cut it into parts of at most %1 a side.</source>
        <translation>한 변이 %1픽셀 이하가 되도록 나누세요.</translation>
    </message>
    <message>
        <source>Default: all that are visible.</source>
        <translation>Default: all that are visible.</translation>
    </message>
    <message>
        <source>Delete it; the models beside it are not affected.</source>
        <translation>이 파일을 삭제하세요. 옆에 있는 모델에는 영향이 없습니다.</translation>
    </message>
    <message>
        <source>Describe this picture in detail: what it shows, where things are, and what is happening.</source>
        <translation>Describe this picture in detail: what it shows, where things are, and what is happening.</translation>
    </message>
    <message>
        <source>Describe this picture in one short sentence.</source>
        <translation>Describe this picture in one short sentence.</translation>
    </message>
    <message>
        <source>Did you mean &apos;$%1&apos;?</source>
        <translation>혹시 &apos;$%1&apos;인가요?</translation>
    </message>
    <message>
        <source>Did you mean &apos;%1&apos;?</source>
        <translation>혹시 &apos;%1&apos;인가요?</translation>
    </message>
    <message>
        <source>Directory not empty</source>
        <translation>폴더가 비어 있지 않습니다</translation>
    </message>
    <message>
        <source>Disk quota exceeded</source>
        <translation>디스크 할당량을 초과했습니다</translation>
    </message>
    <message>
        <source>Do not feed a list back into itself.</source>
        <translation>목록을 자기 자신에 다시 넣지 마세요.</translation>
    </message>
    <message>
        <source>Download md_v5a.0.1.pt from https://github.com/agentmorris/MegaDetector/releases/tag/v5.0, and add it with `framemill models add md_v5a.0.1.pt`, or drop it on the window.</source>
        <translation>https://github.com/agentmorris/MegaDetector/releases/tag/v5.0 에서 md_v5a.0.1.pt를 다운로드해 창에 끌어다 놓으세요.</translation>
    </message>
    <message>
        <source>Download the model, and use `framemill models add`.</source>
        <translation>모델을 직접 다운로드한 뒤 “모델 추가…”를 사용하세요.</translation>
    </message>
    <message>
        <source>Download the package again.</source>
        <translation>패키지를 다시 다운로드하세요.</translation>
    </message>
    <message>
        <source>Draw it anew, or give it points with x below %1 and y below %2.</source>
        <translation>다시 그리거나 x는 %1 미만, y는 %2 미만인 점을 지정하세요.</translation>
    </message>
    <message>
        <source>Draw it on the whole frame, not on crops.</source>
        <translation>크롭이 아니라 전체 프레임에 그리세요.</translation>
    </message>
    <message>
        <source>Draw one for them too.</source>
        <translation>이 동영상에도 그려 주세요.</translation>
    </message>
    <message>
        <source>Each box is the upright one around what was found, and may be wider than its object.</source>
        <translation>각 박스는 찾은 영역을 둘러싸는 똑바른 박스이므로 객체보다 넓을 수 있습니다.</translation>
    </message>
    <message>
        <source>Each line and zone needs its own name, but &apos;%1&apos; is empty or taken.</source>
        <translation>선과 구역마다 고유한 이름이 필요한데 &apos;%1&apos; 이름은 그렇지 않습니다.</translation>
    </message>
    <message>
        <source>Each parent needs one, so cut the crops from these very detections.</source>
        <translation>상위 탐지 결과마다 하나씩 필요하므로 바로 이 탐지 결과에서 크롭을 만드세요.</translation>
    </message>
    <message>
        <source>Evaluate the job&apos;s own folder.</source>
        <translation>작업의 원래 폴더를 평가하세요.</translation>
    </message>
    <message>
        <source>Every frame</source>
        <translation>모든 프레임</translation>
    </message>
    <message>
        <source>Example: vehicles from above</source>
        <translation>Example: vehicles from above</translation>
    </message>
    <message>
        <source>ExifTool can add the tags GPSLatitudeRef and GPSLongitudeRef.</source>
        <translation>ExifTool로 GPSLatitudeRef와 GPSLongitudeRef 태그를 추가할 수 있습니다.</translation>
    </message>
    <message>
        <source>Expected a number, but found %1.</source>
        <translation>숫자가 필요합니다. 입력된 값: %1.</translation>
    </message>
    <message>
        <source>Expected a text in quotes, but found %1.</source>
        <translation>따옴표로 감싼 텍스트가 필요합니다. 입력된 값: %1.</translation>
    </message>
    <message>
        <source>Expected an object in braces, but found %1.</source>
        <translation>중괄호로 된 객체가 필요합니다. 입력된 값: %1.</translation>
    </message>
    <message>
        <source>Export elsewhere.</source>
        <translation>다른 위치로 내보내세요.</translation>
    </message>
    <message>
        <source>Export it again under another name.</source>
        <translation>다른 이름으로 다시 내보내세요.</translation>
    </message>
    <message>
        <source>Export it again without post-processing.</source>
        <translation>후처리 없이 다시 내보내세요.</translation>
    </message>
    <message>
        <source>Export it again, with its weights beside it.</source>
        <translation>가중치가 모델 옆에 오도록 다시 내보내세요.</translation>
    </message>
    <message>
        <source>Export it again.</source>
        <translation>다시 내보내세요.</translation>
    </message>
    <message>
        <source>Export it again; YOLOv7&apos;s exporter needs --grid.</source>
        <translation>다시 내보내세요. YOLOv7의 내보내기 도구에는 `--grid` 옵션이 필요합니다.</translation>
    </message>
    <message>
        <source>Export it smaller.</source>
        <translation>더 작게 내보내세요.</translation>
    </message>
    <message>
        <source>Export it to ONNX with its repository&apos;s `export.py`, and add that file.</source>
        <translation>해당 저장소의 `export.py`로 ONNX로 내보낸 뒤 그 파일을 추가하세요.</translation>
    </message>
    <message>
        <source>Export it to ONNX with the program that trained it, and add that file.</source>
        <translation>학습에 쓴 프로그램에서 ONNX로 내보낸 뒤 그 파일을 추가하세요.</translation>
    </message>
    <message>
        <source>Export or copy the model again, with any weights files in the same folder.</source>
        <translation>가중치 파일이 같은 폴더에 오도록 모델을 다시 내보내거나 복사하세요.</translation>
    </message>
    <message>
        <source>Export or download it again.</source>
        <translation>다시 내보내거나 다운로드하세요.</translation>
    </message>
    <message>
        <source>Export them without --keep-archives.</source>
        <translation>다른 형식으로 내보내세요.</translation>
    </message>
    <message>
        <source>Export to a file.</source>
        <translation>파일로 내보내세요.</translation>
    </message>
    <message>
        <source>Feed a Workflow input from a key of each file&apos;s sidecar, &lt;file&gt;.json.</source>
        <translation>Feed a Workflow input from a key of each file&apos;s sidecar, &lt;file&gt;.json.</translation>
    </message>
    <message>
        <source>File exists</source>
        <translation>파일이 이미 있습니다</translation>
    </message>
    <message>
        <source>File name too long</source>
        <translation>파일 이름이 너무 깁니다</translation>
    </message>
    <message>
        <source>File too large</source>
        <translation>파일이 너무 큽니다</translation>
    </message>
    <message>
        <source>Filter out the smallest objects first.</source>
        <translation>아주 작은 객체를 먼저 걸러 내세요.</translation>
    </message>
    <message>
        <source>Filter the data first, or nest fewer list operations.</source>
        <translation>데이터를 먼저 필터링하거나 목록 연산의 중첩을 줄이세요.</translation>
    </message>
    <message>
        <source>Filter the data first.</source>
        <translation>데이터를 먼저 필터링하세요.</translation>
    </message>
    <message>
        <source>Filter them first.</source>
        <translation>먼저 필터링하세요.</translation>
    </message>
    <message>
        <source>Find every object of these classes in the picture, and give a tight box around it.</source>
        <translation>Find every object of these classes in the picture, and give a tight box around it.</translation>
    </message>
    <message>
        <source>Find every object of these classes in the picture, and trace its outline.</source>
        <translation>Find every object of these classes in the picture, and trace its outline.</translation>
    </message>
    <message>
        <source>Find the characters with an Object Detection Model, and join them with Stitch OCR Detections.</source>
        <translation>Object Detection Model로 문자를 찾고 Stitch OCR Detections로 이어 붙이세요.</translation>
    </message>
    <message>
        <source>Finish or delete that job first.</source>
        <translation>먼저 그 작업을 끝내거나 삭제하세요.</translation>
    </message>
    <message>
        <source>Finished rows are kept.</source>
        <translation>완료된 행은 남아 있습니다.</translation>
    </message>
    <message>
        <source>Fix that, and then restart the job.</source>
        <translation>문제를 해결한 뒤 작업을 다시 시작하세요.</translation>
    </message>
    <message>
        <source>Flatten it.</source>
        <translation>중첩을 줄이세요.</translation>
    </message>
    <message>
        <source>Flatten some.</source>
        <translation>일부를 펼치세요.</translation>
    </message>
    <message>
        <source>Focus value: %1</source>
        <translation>Focus value: %1</translation>
    </message>
    <message>
        <source>For 20%, write 0.2.</source>
        <translation>20%는 0.2로 적으세요.</translation>
    </message>
    <message>
        <source>For an NVIDIA card, install the package `framemill` beside `framemill-cpu`, or build with CUDA.</source>
        <translation>NVIDIA 카드를 쓰려면 `framemill-cpu` 옆에 `framemill` 패키지를 설치하거나 CUDA를 포함해 빌드하세요.</translation>
    </message>
    <message>
        <source>For pictures of images, pass --save-image-outputs.</source>
        <translation>이미지의 결과 그림을 저장하려면 “이미지 출력 저장”을 켜세요.</translation>
    </message>
    <message>
        <source>For several, use time_in_zone@v3.</source>
        <translation>여러 구역에는 time_in_zone@v3을 사용하세요.</translation>
    </message>
    <message>
        <source>For sizes and distances, measure against a known object.</source>
        <translation>크기와 거리는 크기를 아는 물체를 기준으로 재세요.</translation>
    </message>
    <message>
        <source>For the positions of cameras, use &apos;geojson&apos;.</source>
        <translation>카메라의 위치가 필요하면 “탐지 결과 (GeoJSON)”을 사용하세요.</translation>
    </message>
    <message>
        <source>Framemill %1</source>
        <translation>Framemill %1</translation>
    </message>
    <message>
        <source>Framemill and the models take %1 before any input is read</source>
        <translation>입력을 읽기 전에 이미 Framemill과 모델이 메모리를 %1 사용합니다</translation>
    </message>
    <message>
        <source>Framemill decides sbatch&apos;s --%1 itself.</source>
        <translation>sbatch의 --%1 옵션은 Framemill이 직접 정합니다.</translation>
    </message>
    <message>
        <source>Framemill does not load this model itself.</source>
        <translation>Framemill은 이 모델을 직접 불러오지 않습니다.</translation>
    </message>
    <message>
        <source>Framemill does not run &apos;%1&apos;.</source>
        <translation>Framemill은 &apos;%1&apos; 블록을 실행하지 않습니다.</translation>
    </message>
    <message>
        <source>Free some memory, or change --machine-type.</source>
        <translation>메모리를 확보하거나 “머신 유형”을 바꾸세요.</translation>
    </message>
    <message>
        <source>Free some memory, raise --max-memory, or make the picture smaller.</source>
        <translation>메모리를 확보하거나, “다시 시작”에서 “메모리 한도”를 높이거나, 이미지 크기를 줄이세요.</translation>
    </message>
    <message>
        <source>From %1: %2</source>
        <translation>%1에서: %2</translation>
    </message>
    <message>
        <source>GDAL, which TIFFs and maps need, did not load: %1.</source>
        <translation>TIFF와 지도에 필요한 GDAL을 불러오지 못했습니다: %1.</translation>
    </message>
    <message>
        <source>GPS degrees without a hemisphere, so no position</source>
        <translation>GPS 좌표에 반구 표시가 없어 위치를 알 수 없습니다</translation>
    </message>
    <message>
        <source>Get it again, with --replace.</source>
        <translation>“모델” 페이지에서 제거한 뒤 다시 받으세요.</translation>
    </message>
    <message>
        <source>Give --labels with a COCO .json file, a YOLO dataset&apos;s data.yaml, or a folder of YOLO .txt files.</source>
        <translation>Give --labels with a COCO .json file, a YOLO dataset&apos;s data.yaml, or a folder of YOLO .txt files.</translation>
    </message>
    <message>
        <source>Give AB, BC, CD, DA and the diagonal AC, in metres.</source>
        <translation>AB, BC, CD, DA와 대각선 AC의 길이를 미터로 입력하세요.</translation>
    </message>
    <message>
        <source>Give a COCO .json file, a YOLO dataset&apos;s data.yaml, or a folder of YOLO .txt files.</source>
        <translation>COCO .json 파일, YOLO 데이터셋의 data.yaml 또는 YOLO .txt 파일이 든 폴더를 지정하세요.</translation>
    </message>
    <message>
        <source>Give a result as a Workflow&apos;s output has it.</source>
        <translation>Workflow의 출력과 같은 형식으로 결과를 지정하세요.</translation>
    </message>
    <message>
        <source>Give a value or a parameter.</source>
        <translation>값이나 파라미터를 지정하세요.</translation>
    </message>
    <message>
        <source>Give each camera a folder of its own.</source>
        <translation>카메라마다 폴더를 따로 만드세요.</translation>
    </message>
    <message>
        <source>Give each object an entry of its own.</source>
        <translation>Give each object an entry of its own.</translation>
    </message>
    <message>
        <source>Give each task the variable FRAMEMILL_SECRETS, with the contents of %1 on the machine that split the job.</source>
        <translation>작업을 분할한 머신에 있는 %1 파일의 내용을 각 태스크의 FRAMEMILL_SECRETS 변수에 넣으세요.</translation>
    </message>
    <message>
        <source>Give fewer, or only their boxes.</source>
        <translation>개수를 줄이거나 박스만 지정하세요.</translation>
    </message>
    <message>
        <source>Give it a smaller width and height.</source>
        <translation>너비와 높이를 더 작게 지정하세요.</translation>
    </message>
    <message>
        <source>Give it points within that size.</source>
        <translation>이 크기 안에 있는 점을 지정하세요.</translation>
    </message>
    <message>
        <source>Give it with --raw-video-fps.</source>
        <translation>gate_20fps.h264처럼 파일 이름에 프레임 속도를 넣으세요.</translation>
    </message>
    <message>
        <source>Give one for all images in the Workflow&apos;s parameters, or map it to a key of the images&apos; metadata files.</source>
        <translation>Workflow의 파라미터에 모든 이미지에 쓸 값을 지정하거나, 이미지 메타데이터 파일의 키에 매핑하세요.</translation>
    </message>
    <message>
        <source>Give one path for all frames.</source>
        <translation>모든 프레임에 같은 경로를 지정하세요.</translation>
    </message>
    <message>
        <source>Give one split&apos;s labels, without augmented copies, in the same subfolders as the pictures.</source>
        <translation>증강된 사본 없이 한 분할(split)의 라벨만 이미지와 같은 하위 폴더 구조로 지정하세요.</translation>
    </message>
    <message>
        <source>Give the camera&apos;s start, such as 2024-05-01 08:00:00, or what to add to its times, such as +9h or -1h30m.</source>
        <translation>2024-05-01 08:00:00 같은 시작 시각이나 +9h, -1h30m 같은 보정값을 입력하세요.</translation>
    </message>
    <message>
        <source>Give the dataset&apos;s data.yaml.</source>
        <translation>데이터셋의 data.yaml을 지정하세요.</translation>
    </message>
    <message>
        <source>Give the model a name such as my-model/1, and pass --model my-model/1=FILE.onnx.</source>
        <translation>“모델” 페이지에서 파일을 추가하고 my-model/1 같은 ID를 사용하세요.</translation>
    </message>
    <message>
        <source>Give the one with the COCO labels, such as %1.</source>
        <translation>COCO 라벨이 든 파일을 지정하세요(예: %1).</translation>
    </message>
    <message>
        <source>Give the output &quot;coordinates_system&quot;: &quot;own&quot;.</source>
        <translation>출력에 &quot;coordinates_system&quot;: &quot;own&quot;을 지정하세요.</translation>
    </message>
    <message>
        <source>Give three numbers from 1 for red, green and blue, as in 4,3,2, or one for grey.</source>
        <translation>4,3,2처럼 빨강, 초록, 파랑의 번호(1부터) 세 개를 입력하거나, 회색조라면 하나만 입력하세요.</translation>
    </message>
    <message>
        <source>Go on with `framemill shard run` and `merge`, or `split` again; or resume or restart it with --backend local or --backend slurm.</source>
        <translation>작업을 분할한 명령줄에서 계속하세요.</translation>
    </message>
    <message>
        <source>Going on with %1.</source>
        <translation>다음 설정으로 계속합니다: %1.</translation>
    </message>
    <message>
        <source>Going on with one item at a time.</source>
        <translation>한 번에 하나씩 처리하며 계속합니다.</translation>
    </message>
    <message>
        <source>Guard this step with Continue If.</source>
        <translation>이 스텝 앞에 Continue If로 조건을 두세요.</translation>
    </message>
    <message>
        <source>HDR is tone-mapped</source>
        <translation>HDR을 톤 매핑합니다</translation>
    </message>
    <message>
        <source>HF_ENDPOINT must start with https:// or http://.</source>
        <translation>HF_ENDPOINT는 https:// 또는 http://로 시작해야 합니다.</translation>
    </message>
    <message>
        <source>HF_HUB_OFFLINE is set, so nothing is downloaded.</source>
        <translation>HF_HUB_OFFLINE이 설정되어 있어 다운로드하지 않습니다.</translation>
    </message>
    <message>
        <source>How often &apos;%1&apos; runs depends on what the pictures show, and is counted here as if they showed nothing.</source>
        <translation>&apos;%1&apos; 스텝의 실행 횟수는 이미지 내용에 따라 다르며, 여기서는 아무것도 없다고 가정하고 셉니다.</translation>
    </message>
    <message>
        <source>If it did, the positions are wrong: export from the job&apos;s own folder.</source>
        <translation>그랬다면 위치가 틀리므로 작업의 원래 폴더에서 내보내세요.</translation>
    </message>
    <message>
        <source>If it is a transformers or timm model, run `optimum-cli export onnx --model %1 FOLDER`, then `framemill models add FOLDER`.</source>
        <translation>transformers나 timm 모델이라면 `optimum-cli export onnx --model %1 FOLDER`를 실행한 뒤 그 폴더를 창에 끌어다 놓으세요.</translation>
    </message>
    <message>
        <source>If it is not damaged, save it as a TIFF, which is read piece by piece.</source>
        <translation>손상된 파일이 아니라면 나누어 읽을 수 있는 TIFF로 저장하세요.</translation>
    </message>
    <message>
        <source>If it offers choices, reply with the letter or number of the right one alone.</source>
        <translation>If it offers choices, reply with the letter or number of the right one alone.</translation>
    </message>
    <message>
        <source>If it was trained otherwise, set &quot;resize_mode&quot; and &quot;normalization&quot; in %1.</source>
        <translation>다른 방식으로 학습했다면 %1 파일에 &quot;resize_mode&quot;와 &quot;normalization&quot;을 설정하세요.</translation>
    </message>
    <message>
        <source>If its recording or copying was cut short, copy it again or repair it.</source>
        <translation>녹화나 복사가 도중에 끊겼다면 다시 복사하거나 복구하세요.</translation>
    </message>
    <message>
        <source>If nothing was found in such a file, it does not count as empty.</source>
        <translation>그런 파일은 아무것도 찾지 못했더라도 빈 파일로 세지 않습니다.</translation>
    </message>
    <message>
        <source>If nothing was found in such a file, it is in `unsure`, not in `empty`.</source>
        <translation>그런 파일은 아무것도 찾지 못했더라도 `empty`가 아니라 `unsure`에 들어갑니다.</translation>
    </message>
    <message>
        <source>If such pictures are not labelled yet, use --unlabelled skip.</source>
        <translation>If such pictures are not labelled yet, use --unlabelled skip.</translation>
    </message>
    <message>
        <source>If such pictures show nothing, use --unlabelled empty.</source>
        <translation>아무것도 없는 이미지라면 빈 라벨을 만들어 주세요.</translation>
    </message>
    <message>
        <source>If that is its real size, save it as a TIFF, which is read piece by piece.</source>
        <translation>실제 크기가 맞다면 나누어 읽을 수 있는 TIFF로 저장하세요.</translation>
    </message>
    <message>
        <source>If the block needs longer, set FRAMEMILL_PYTHON_TIMEOUT to more seconds.</source>
        <translation>블록에 시간이 더 필요하면 FRAMEMILL_PYTHON_TIMEOUT(초)을 늘리세요.</translation>
    </message>
    <message>
        <source>If the camera stood in another, set its clock.</source>
        <translation>카메라가 다른 시간대에 있었다면 시계를 맞추세요.</translation>
    </message>
    <message>
        <source>If the files have moved, say where with --input.</source>
        <translation>파일을 옮겼다면 “위치 지정…”으로 새 위치를 알려 주세요.</translation>
    </message>
    <message>
        <source>If the files were deleted, merging records them as failures.</source>
        <translation>파일이 삭제되었다면 병합할 때 실패로 기록됩니다.</translation>
    </message>
    <message>
        <source>If the job is running or was killed, give its --data-dir too.</source>
        <translation>실행 중이거나 강제 종료된 작업이라면 “작업” 페이지에서 여세요.</translation>
    </message>
    <message>
        <source>If the model does not know them, choose the others with --class.</source>
        <translation>If the model does not know them, choose the others with --class.</translation>
    </message>
    <message>
        <source>If the repository is private or gated, run `hf auth login`, or set HF_TOKEN to a token that may read it.</source>
        <translation>비공개이거나 승인이 필요한 저장소라면 `hf auth login`을 실행하거나 읽기 권한이 있는 토큰을 HF_TOKEN에 설정하세요.</translation>
    </message>
    <message>
        <source>If there is none, leave the list empty.</source>
        <translation>If there is none, leave the list empty.</translation>
    </message>
    <message>
        <source>If they are different cameras&apos;, give each camera a folder of its own.</source>
        <translation>서로 다른 카메라의 영상이라면 카메라마다 폴더를 따로 만드세요.</translation>
    </message>
    <message>
        <source>If they do not, put a classes.txt beside them, with a name on each line.</source>
        <translation>그렇지 않다면 한 줄에 이름을 하나씩 적은 classes.txt를 라벨 옆에 두세요.</translation>
    </message>
    <message>
        <source>If you trust it, unpack it, and add the model&apos;s folder or file.</source>
        <translation>신뢰할 수 있는 파일이라면 압축을 푼 뒤 모델의 폴더나 파일을 추가하세요.</translation>
    </message>
    <message>
        <source>Images end in .%1; videos in .%2.</source>
        <translation>이미지 확장자는 .%1, 동영상 확장자는 .%2입니다.</translation>
    </message>
    <message>
        <source>In %1 file(s) with the same contents as another, objects count again: %2.</source>
        <translation>다른 파일과 내용이 같은 파일 %1개의 객체가 중복 집계됩니다: %2.</translation>
    </message>
    <message>
        <source>In %1 photo(s) from a moving camera, objects have no place on the ground, so one that several photos show counts in each: %2.</source>
        <translation>움직이는 카메라로 찍은 사진 %1장은 객체의 지상 위치를 알 수 없어, 여러 사진에 나온 객체를 사진마다 셉니다: %2.</translation>
    </message>
    <message>
        <source>In %1 video(s) no track spans two frames, so none crosses a line.</source>
        <translation>동영상 %1개에는 두 행에 걸친 궤적이 없어 선을 통과한 객체가 없습니다.</translation>
    </message>
    <message>
        <source>In %1 video(s) nothing has a tracker id, so only the most that one frame shows is counted.</source>
        <translation>동영상 %1개에는 트래커 ID가 없어 한 프레임에 보이는 최대 개수만 집계합니다.</translation>
    </message>
    <message>
        <source>In %1, the class &apos;%2&apos; has no number of its own.</source>
        <translation>%1 파일의 &apos;%2&apos; 클래스에 고유한 번호가 없습니다.</translation>
    </message>
    <message>
        <source>In Roboflow&apos;s editor, open the Workflow&apos;s JSON and save all of it to a file.</source>
        <translation>Roboflow 편집기에서 Workflow의 JSON을 열어 전체를 파일로 저장하세요.</translation>
    </message>
    <message>
        <source>In a folder named DCIM, subfolders count as one site.</source>
        <translation>이름이 DCIM인 폴더 안의 하위 폴더들은 한 지점으로 집계됩니다.</translation>
    </message>
    <message>
        <source>In the sample: %1</source>
        <translation>샘플에서: %1</translation>
    </message>
    <message>
        <source>In zone: %1s</source>
        <translation>In zone: %1s</translation>
    </message>
    <message>
        <source>In zone: N/A</source>
        <translation>In zone: N/A</translation>
    </message>
    <message>
        <source>Input &apos;%1&apos;</source>
        <translation>&apos;%1&apos; 입력</translation>
    </message>
    <message>
        <source>Input &apos;%1&apos;, field &apos;%2&apos;</source>
        <translation>&apos;%1&apos; 입력의 &apos;%2&apos; 필드</translation>
    </message>
    <message>
        <source>Input/output error</source>
        <translation>입출력 오류가 발생했습니다</translation>
    </message>
    <message>
        <source>Install Framemill again.</source>
        <translation>Framemill을 다시 설치하세요.</translation>
    </message>
    <message>
        <source>Install Python 3 with its venv module, or name one that has the exporter with --python.</source>
        <translation>venv 모듈이 있는 Python 3을 설치하세요.</translation>
    </message>
    <message>
        <source>Install the newest `framemill` package, or delete the build folder and build on this machine.</source>
        <translation>최신 `framemill` 패키지를 설치하거나, 빌드 폴더를 지우고 이 머신에서 빌드하세요.</translation>
    </message>
    <message>
        <source>Install version 580 or later.</source>
        <translation>버전 580 이상을 설치하세요.</translation>
    </message>
    <message>
        <source>Is &apos;%1&apos; a typo?</source>
        <translation>&apos;%1&apos; 항목이 오타인가요?</translation>
    </message>
    <message>
        <source>Is a directory</source>
        <translation>파일이 아니라 폴더입니다</translation>
    </message>
    <message>
        <source>Is this another card or folder?</source>
        <translation>다른 메모리 카드나 폴더인가요?</translation>
    </message>
    <message>
        <source>It calls a hosted service that paints images.</source>
        <translation>이미지를 생성하는 호스팅 서비스를 호출하는 블록입니다.</translation>
    </message>
    <message>
        <source>It continues from its last checkpoint, with smaller batches.</source>
        <translation>배치 크기를 줄여 마지막 체크포인트부터 계속합니다.</translation>
    </message>
    <message>
        <source>It did not answer in time.</source>
        <translation>제한 시간 안에 응답하지 않았습니다.</translation>
    </message>
    <message>
        <source>It does not begin with the name of an image or a video.</source>
        <translation>이미지나 동영상의 이름으로 시작하지 않습니다.</translation>
    </message>
    <message>
        <source>It draws in 20 fonts of Roboflow&apos;s choice (Geist Mono by default), which are not included, and any other would change the labels&apos; sizes.</source>
        <translation>Roboflow가 고른 글꼴 20종(기본값 Geist Mono)으로 그리는데, 이 글꼴은 포함되어 있지 않고 다른 글꼴을 쓰면 라벨 크기가 달라집니다.</translation>
    </message>
    <message>
        <source>It has %1 bytes instead of %2.</source>
        <translation>크기가 %2바이트여야 하는데 %1바이트입니다.</translation>
    </message>
    <message>
        <source>It has just been used.</source>
        <translation>방금 사용되었습니다.</translation>
    </message>
    <message>
        <source>It has more than the %1 bytes that it should.</source>
        <translation>크기가 예상한 %1바이트보다 큽니다.</translation>
    </message>
    <message>
        <source>It has no &apos;%1&apos;.</source>
        <translation>&apos;%1&apos; 항목이 없습니다.</translation>
    </message>
    <message>
        <source>It has over %1 settings.</source>
        <translation>설정이 %1개를 넘습니다.</translation>
    </message>
    <message>
        <source>It has stopped already.</source>
        <translation>이미 멈춘 작업입니다.</translation>
    </message>
    <message>
        <source>It has: %1.</source>
        <translation>있는 항목: %1.</translation>
    </message>
    <message>
        <source>It is in use.</source>
        <translation>사용 중입니다.</translation>
    </message>
    <message>
        <source>It is kept as %1.</source>
        <translation>%1 이름으로 보관합니다.</translation>
    </message>
    <message>
        <source>It is larger than %1.</source>
        <translation>크기가 %1보다 큽니다.</translation>
    </message>
    <message>
        <source>It is missing.</source>
        <translation>이 항목이 없습니다.</translation>
    </message>
    <message>
        <source>It is not a JSON object.</source>
        <translation>JSON 객체가 아닙니다.</translation>
    </message>
    <message>
        <source>It is not where it was written, in its job&apos;s output folder.</source>
        <translation>처음 기록된 위치인 작업의 출력 폴더에 있지 않습니다.</translation>
    </message>
    <message>
        <source>It is of another format.</source>
        <translation>형식이 다릅니다.</translation>
    </message>
    <message>
        <source>It is removed when its job is stopped, run or split anew.</source>
        <translation>작업을 멈추거나, 실행하거나, 다시 분할하면 삭제됩니다.</translation>
    </message>
    <message>
        <source>It may be cut off.</source>
        <translation>파일이 잘렸을 수 있습니다.</translation>
    </message>
    <message>
        <source>It may be damaged or too large.</source>
        <translation>파일이 손상되었거나 너무 클 수 있습니다.</translation>
    </message>
    <message>
        <source>It may be damaged, or too large for the memory: convert it, or make it smaller.</source>
        <translation>파일이 손상되었거나 메모리에 비해 너무 클 수 있습니다. 형식을 변환하거나 크기를 줄이세요.</translation>
    </message>
    <message>
        <source>It may have been changed or replaced.</source>
        <translation>파일이 바뀌었거나 교체되었을 수 있습니다.</translation>
    </message>
    <message>
        <source>It may have been cropped, or labelled without its EXIF orientation.</source>
        <translation>이미지를 잘랐거나 EXIF 방향을 적용하지 않고 라벨링했을 수 있습니다.</translation>
    </message>
    <message>
        <source>It must have exactly the keys of the object below, where each value says what belongs in its place.</source>
        <translation>It must have exactly the keys of the object below, where each value says what belongs in its place.</translation>
    </message>
    <message>
        <source>It needs Meta&apos;s Perception Encoder.</source>
        <translation>Meta의 Perception Encoder가 필요합니다.</translation>
    </message>
    <message>
        <source>It needs SAM 3, or SAM 2&apos;s memory for video.</source>
        <translation>SAM 3이나 SAM 2의 동영상용 메모리가 필요합니다.</translation>
    </message>
    <message>
        <source>It needs a gaze model.</source>
        <translation>시선 추정 모델이 필요합니다.</translation>
    </message>
    <message>
        <source>It needs a large depth model.</source>
        <translation>대형 깊이 추정 모델이 필요합니다.</translation>
    </message>
    <message>
        <source>It needs a large video model.</source>
        <translation>대형 동영상 모델이 필요합니다.</translation>
    </message>
    <message>
        <source>It needs a large vision-language model.</source>
        <translation>대형 비전 언어 모델이 필요합니다.</translation>
    </message>
    <message>
        <source>It needs a text recognition model or service.</source>
        <translation>문자 인식 모델이나 서비스가 필요합니다.</translation>
    </message>
    <message>
        <source>It searches an index on Roboflow&apos;s platform.</source>
        <translation>Roboflow 플랫폼의 색인을 검색하는 블록입니다.</translation>
    </message>
    <message>
        <source>It sends messages through an outside service.</source>
        <translation>외부 서비스로 메시지를 보내는 블록입니다.</translation>
    </message>
    <message>
        <source>It stores data in an outside service.</source>
        <translation>외부 서비스에 데이터를 저장하는 블록입니다.</translation>
    </message>
    <message>
        <source>It talks to Roboflow&apos;s platform.</source>
        <translation>Roboflow 플랫폼과 통신하는 블록입니다.</translation>
    </message>
    <message>
        <source>It talks to live equipment, and a batch job works on recordings.</source>
        <translation>가동 중인 장비와 통신하는 블록이지만 배치 작업은 녹화된 파일을 처리합니다.</translation>
    </message>
    <message>
        <source>Its SHA-256 is %1 instead of %2, so it was discarded.</source>
        <translation>SHA-256이 %2여야 하는데 %1이어서 폐기했습니다.</translation>
    </message>
    <message>
        <source>Its classes are: %1 and %2 more.</source>
        <translation>모델의 클래스: %1 외 %2개.</translation>
    </message>
    <message>
        <source>Its classes are: %1.</source>
        <translation>모델의 클래스: %1.</translation>
    </message>
    <message>
        <source>Its classes have no names: give their numbers.</source>
        <translation>클래스에 이름이 없으니 번호를 입력하세요.</translation>
    </message>
    <message>
        <source>Its files are also those of the kept batch &apos;%1&apos;.</source>
        <translation>이 배치의 파일은 보관 중인 &apos;%1&apos; 배치의 파일이기도 합니다.</translation>
    </message>
    <message>
        <source>Its keys are texts: convert with ToString first.</source>
        <translation>키는 텍스트이므로 먼저 ToString으로 변환하세요.</translation>
    </message>
    <message>
        <source>Its line in transforms.jsonl cannot be read: %1</source>
        <translation>transforms.jsonl의 해당 줄을 읽을 수 없습니다: %1</translation>
    </message>
    <message>
        <source>Its models exist only for PyTorch.</source>
        <translation>이 블록의 모델은 PyTorch용만 있습니다.</translation>
    </message>
    <message>
        <source>Its pixels take %1, and %2 is free.</source>
        <translation>픽셀에 필요한 메모리는 %1, 남은 메모리는 %2입니다.</translation>
    </message>
    <message>
        <source>Its process ended unexpectedly (%1).</source>
        <translation>프로세스가 예기치 않게 종료되었습니다(%1).</translation>
    </message>
    <message>
        <source>Its process ended without warning.</source>
        <translation>프로세스가 예고 없이 종료되었습니다.</translation>
    </message>
    <message>
        <source>Its results are untouched.</source>
        <translation>기존 결과는 그대로 있습니다.</translation>
    </message>
    <message>
        <source>Its tasks may well be going on.</source>
        <translation>태스크는 계속 실행 중일 수 있습니다.</translation>
    </message>
    <message>
        <source>Its temporary files are damaged.</source>
        <translation>임시 파일이 손상되었습니다.</translation>
    </message>
    <message>
        <source>Its version is %1, and this release reads %2.</source>
        <translation>파일의 버전은 %1, 이 릴리스가 읽는 버전은 %2입니다.</translation>
    </message>
    <message>
        <source>Its weights may be damaged, or its pre-processing settings wrong.</source>
        <translation>가중치가 손상되었거나 전처리 설정이 틀렸을 수 있습니다.</translation>
    </message>
    <message>
        <source>JSON nested more than %1 levels deep.</source>
        <translation>JSON의 중첩이 %1단계를 넘습니다.</translation>
    </message>
    <message>
        <source>JSON of more than 2 GiB.</source>
        <translation>JSON이 2 GiB를 넘습니다.</translation>
    </message>
    <message>
        <source>JSON with a number above 1e308.</source>
        <translation>JSON에 1e308보다 큰 숫자가 있습니다.</translation>
    </message>
    <message>
        <source>JSON with more than %1 million values.</source>
        <translation>JSON의 값이 %1백만 개를 넘습니다.</translation>
    </message>
    <message>
        <source>KEYPOINT needs keypoints.</source>
        <translation>KEYPOINT에는 키포인트가 필요합니다.</translation>
    </message>
    <message>
        <source>KEYPOINT needs the name of a keypoint.</source>
        <translation>KEYPOINT에는 키포인트 이름이 필요합니다.</translation>
    </message>
    <message>
        <source>Keep one of the two.</source>
        <translation>둘 중 하나만 남기세요.</translation>
    </message>
    <message>
        <source>Keep one of them.</source>
        <translation>그중 하나만 남기세요.</translation>
    </message>
    <message>
        <source>Keep one.</source>
        <translation>하나만 남기세요.</translation>
    </message>
    <message>
        <source>Keep the job&apos;s transforms.jsonl beside them.</source>
        <translation>작업의 transforms.jsonl을 행 옆에 두세요.</translation>
    </message>
    <message>
        <source>Keypoints need `kpt_shape` in data.yaml</source>
        <translation>키포인트에는 data.yaml의 `kpt_shape`가 필요합니다</translation>
    </message>
    <message>
        <source>Leave it out to take any.</source>
        <translation>모든 종류를 받으려면 생략하세요.</translation>
    </message>
    <message>
        <source>Leave it out.</source>
        <translation>이 설정을 지우세요.</translation>
    </message>
    <message>
        <source>Leave out &quot;%1&quot;.</source>
        <translation>&quot;%1&quot; 항목을 빼세요.</translation>
    </message>
    <message>
        <source>Leave out --file and --revision.</source>
        <translation>“ONNX 파일”을 비워 두세요.</translation>
    </message>
    <message>
        <source>Leave out --part-name.</source>
        <translation>Leave out --part-name.</translation>
    </message>
    <message>
        <source>Leave out that --slurm-option.</source>
        <translation>“Slurm 옵션”에서 그 옵션을 빼세요.</translation>
    </message>
    <message>
        <source>Let blocks use the network.</source>
        <translation>Let blocks use the network.</translation>
    </message>
    <message>
        <source>Let that step decide on this one&apos;s data, or on the image that the data comes from.</source>
        <translation>그 스텝이 이 스텝의 데이터나 그 데이터가 나온 이미지를 기준으로 판단하게 하세요.</translation>
    </message>
    <message>
        <source>Like Batch Processing, it lets no Workflow read environment variables.</source>
        <translation>Batch Processing과 마찬가지로 Workflow가 환경 변수를 읽을 수 없습니다.</translation>
    </message>
    <message>
        <source>Like Batch Processing, it lets no Workflow write files of its own.</source>
        <translation>Batch Processing과 마찬가지로 Workflow가 직접 파일을 쓸 수 없습니다.</translation>
    </message>
    <message>
        <source>Line %1</source>
        <translation>Line %1</translation>
    </message>
    <message>
        <source>Line %1 of %2 is damaged.</source>
        <translation>%2 파일의 %1번째 줄이 손상되었습니다.</translation>
    </message>
    <message>
        <source>Line %1 of %2 is not a YOLO label: %3.</source>
        <translation>%2 파일의 %1번째 줄은 YOLO 라벨이 아닙니다: %3.</translation>
    </message>
    <message>
        <source>List some, or choose another palette.</source>
        <translation>색상을 입력하거나 다른 팔레트를 선택하세요.</translation>
    </message>
    <message>
        <source>Look for &lt;model id&gt;.onnx in this folder, before the model library.</source>
        <translation>Look for &lt;model id&gt;.onnx in this folder, before the model library.</translation>
    </message>
    <message>
        <source>Look-around and back references are not supported, since they can take for ever.</source>
        <translation>전후방 탐색과 역참조는 끝없이 오래 걸릴 수 있어 지원하지 않습니다.</translation>
    </message>
    <message>
        <source>Make it smaller.</source>
        <translation>값을 줄이세요.</translation>
    </message>
    <message>
        <source>Make room on that disk</source>
        <translation>해당 디스크의 공간을 확보하세요</translation>
    </message>
    <message>
        <source>Make room on that disk, then try again.</source>
        <translation>해당 디스크의 공간을 확보한 뒤 다시 시도하세요.</translation>
    </message>
    <message>
        <source>Make the data an output and upload the job&apos;s results, or use Webhook Sink with --allow-network.</source>
        <translation>데이터를 출력으로 만들어 작업 결과를 업로드하거나, “스텝의 네트워크 사용 허용”을 켜고 Webhook Sink를 사용하세요.</translation>
    </message>
    <message>
        <source>Make the data an output, and upload the job&apos;s results afterwards.</source>
        <translation>데이터를 출력으로 만들고 나중에 작업 결과를 업로드하세요.</translation>
    </message>
    <message>
        <source>Make the data an output: it is then in the job&apos;s results.</source>
        <translation>데이터를 출력으로 만들면 작업 결과에 들어갑니다.</translation>
    </message>
    <message>
        <source>Measure it with --sample.</source>
        <translation>“작은 샘플로 시험”으로 측정하세요.</translation>
    </message>
    <message>
        <source>Memory may have run out, or a file, a model or the driver is faulty.</source>
        <translation>메모리가 부족했거나 파일, 모델 또는 드라이버에 문제가 있을 수 있습니다.</translation>
    </message>
    <message>
        <source>Memory ran out in model &apos;%1&apos;.</source>
        <translation>&apos;%1&apos; 모델에서 메모리가 부족해졌습니다.</translation>
    </message>
    <message>
        <source>Memory ran out while decoding %1.</source>
        <translation>%1 파일을 디코딩하던 중 메모리가 부족해졌습니다.</translation>
    </message>
    <message>
        <source>Memory ran out while encoding a JPEG.</source>
        <translation>JPEG를 인코딩하던 중 메모리가 부족해졌습니다.</translation>
    </message>
    <message>
        <source>Memory ran out while working on a video.</source>
        <translation>동영상을 처리하던 중 메모리가 부족해졌습니다.</translation>
    </message>
    <message>
        <source>Model &apos;%1&apos;</source>
        <translation>&apos;%1&apos; 모델</translation>
    </message>
    <message>
        <source>Model &apos;%1&apos; %2, but must take one image of floats or bytes, such as [batch, 3, height, width].</source>
        <translation>&apos;%1&apos; 모델: %2. [batch, 3, height, width]처럼 실수나 바이트로 된 이미지 하나를 받아야 합니다.</translation>
    </message>
    <message>
        <source>Model &apos;%1&apos; %2.</source>
        <translation>&apos;%1&apos; 모델: %2.</translation>
    </message>
    <message>
        <source>Model &apos;%1&apos; asks for adaptive equalization, which is close to Roboflow&apos;s but not the same.</source>
        <translation>&apos;%1&apos; 모델은 적응형 평활화를 요구하며, 결과가 Roboflow와 비슷하지만 똑같지는 않습니다.</translation>
    </message>
    <message>
        <source>Model &apos;%1&apos; does not end in a linear layer (Gemm or MatMul), so it gives no embeddings.</source>
        <translation>&apos;%1&apos; 모델은 선형 레이어(Gemm 또는 MatMul)로 끝나지 않아 임베딩을 얻을 수 없습니다.</translation>
    </message>
    <message>
        <source>Model &apos;%1&apos; does not name its classes, so they are numbered, and the last is taken to mean no object.</source>
        <translation>&apos;%1&apos; 모델에 클래스 이름이 없어 번호를 쓰며, 마지막 번호는 객체 없음으로 간주합니다.</translation>
    </message>
    <message>
        <source>Model &apos;%1&apos; does not name its classes, so they are numbered.</source>
        <translation>&apos;%1&apos; 모델에 클래스 이름이 없어 번호를 씁니다.</translation>
    </message>
    <message>
        <source>Model &apos;%1&apos; does not state its pre-processing, so it gets ImageNet&apos;s.</source>
        <translation>&apos;%1&apos; 모델에 전처리 방법이 적혀 있지 않아 ImageNet 방식을 적용합니다.</translation>
    </message>
    <message>
        <source>Model &apos;%1&apos; gave NaN or infinity in its %2 for this image.</source>
        <translation>이 이미지에서 &apos;%1&apos; 모델의 %2에 NaN이나 무한대가 나왔습니다.</translation>
    </message>
    <message>
        <source>Model &apos;%1&apos; gives a class to every pixel, so none can be removed.</source>
        <translation>&apos;%1&apos; 모델은 모든 픽셀에 클래스를 부여하므로 클래스를 제외할 수 없습니다.</translation>
    </message>
    <message>
        <source>Model &apos;%1&apos; gives no embeddings.</source>
        <translation>&apos;%1&apos; 모델은 임베딩을 내지 않습니다.</translation>
    </message>
    <message>
        <source>Model &apos;%1&apos; gives other results than in Framemill 0.1.0, since now %2.</source>
        <translation>&apos;%1&apos; 모델의 결과가 Framemill 0.1.0과 다릅니다. 이제는 %2.</translation>
    </message>
    <message>
        <source>Model &apos;%1&apos; gives the grids of a YOLO without decoding them.</source>
        <translation>&apos;%1&apos; 모델은 YOLO 그리드를 디코딩하지 않은 채 출력합니다.</translation>
    </message>
    <message>
        <source>Model &apos;%1&apos; has no network &apos;%2&apos;, only %3.</source>
        <translation>&apos;%1&apos; 모델에 &apos;%2&apos; 네트워크가 없습니다. 있는 네트워크: %3.</translation>
    </message>
    <message>
        <source>Model &apos;%1&apos; is a set of networks, not a detector or a classifier.</source>
        <translation>&apos;%1&apos; 모델은 탐지 모델이나 분류 모델이 아니라 네트워크 묶음입니다.</translation>
    </message>
    <message>
        <source>Model &apos;%1&apos; is a single network, but a folder that has the network &apos;%2&apos; is needed.</source>
        <translation>&apos;%1&apos; 모델은 단일 네트워크인데 &apos;%2&apos; 네트워크가 있는 폴더가 필요합니다.</translation>
    </message>
    <message>
        <source>Model &apos;%1&apos; needs a picture as its input &apos;%2&apos;.</source>
        <translation>&apos;%1&apos; 모델의 &apos;%2&apos; 입력에는 이미지가 필요합니다.</translation>
    </message>
    <message>
        <source>Model &apos;%1&apos; needs numbers of %2 as its input &apos;%3&apos;.</source>
        <translation>&apos;%1&apos; 모델의 &apos;%3&apos; 입력에는 %2 형태의 숫자가 필요합니다.</translation>
    </message>
    <message>
        <source>Model &apos;%1&apos; overflows the GPU&apos;s 16-bit numbers on some images.</source>
        <translation>일부 이미지에서 &apos;%1&apos; 모델의 값이 GPU의 16비트 범위를 넘습니다.</translation>
    </message>
    <message>
        <source>Model &apos;%1&apos; runs on the CPU, which is much slower.</source>
        <translation>&apos;%1&apos; 모델은 CPU에서 실행되므로 훨씬 느립니다.</translation>
    </message>
    <message>
        <source>Model &apos;%1&apos; starts on the GPU and ends on the CPU, because %2.</source>
        <translation>&apos;%1&apos; 모델은 앞부분은 GPU에서, 뒷부분은 CPU에서 실행됩니다. 이유: %2.</translation>
    </message>
    <message>
        <source>Model &apos;%1&apos; takes %2 inputs, not %3.</source>
        <translation>&apos;%1&apos; 모델의 입력은 %3개가 아니라 %2개입니다.</translation>
    </message>
    <message>
        <source>Model &apos;%1&apos; takes %2, but the limits are a batch of %3 and %4 pixels a side.</source>
        <translation>&apos;%1&apos; 모델의 입력은 %2인데 한도는 배치 %3개, 한 변 %4픽셀입니다.</translation>
    </message>
    <message>
        <source>Model &apos;%1&apos; was exported for %2 x %3 pixels only.</source>
        <translation>&apos;%1&apos; 모델은 %2 x %3픽셀 전용으로 내보낸 것입니다.</translation>
    </message>
    <message>
        <source>Model &apos;%1&apos; was not found: %2.</source>
        <translation>&apos;%1&apos; 모델을 찾을 수 없습니다: %2.</translation>
    </message>
    <message>
        <source>Model &apos;megadetector&apos; was not found.</source>
        <translation>&apos;megadetector&apos; 모델을 찾을 수 없습니다.</translation>
    </message>
    <message>
        <source>More than %1% of the job&apos;s %2 failed.</source>
        <translation>작업의 %2 중 %1% 넘게 실패했습니다.</translation>
    </message>
    <message>
        <source>Mount that folder on every machine, and try again.</source>
        <translation>모든 머신에 그 폴더를 마운트한 뒤 다시 시도하세요.</translation>
    </message>
    <message>
        <source>Move it into a module, and import that.</source>
        <translation>코드를 모듈로 옮긴 뒤 import하세요.</translation>
    </message>
    <message>
        <source>Move it, or choose another --id.</source>
        <translation>다른 곳으로 옮기거나 다른 “모델 ID”를 입력하세요.</translation>
    </message>
    <message>
        <source>Move the file aside, or pass --data-dir.</source>
        <translation>파일을 다른 곳으로 옮기거나 FRAMEMILL_DATA_DIR 환경 변수에 다른 폴더를 지정하세요.</translation>
    </message>
    <message>
        <source>Name a file as the exports do, without the input folder.</source>
        <translation>내보내기에서처럼 입력 폴더를 뺀 파일 이름을 적으세요.</translation>
    </message>
    <message>
        <source>Name a file or a folder.</source>
        <translation>파일이나 폴더를 지정하세요.</translation>
    </message>
    <message>
        <source>Name a job&apos;s output folder.</source>
        <translation>작업의 출력 폴더를 지정하세요.</translation>
    </message>
    <message>
        <source>Name a local folder with --data-dir or $FRAMEMILL_DATA_DIR; inputs and results may stay remote.</source>
        <translation>FRAMEMILL_DATA_DIR 환경 변수에 로컬 폴더를 지정하세요. 입력과 결과는 네트워크에 두어도 됩니다.</translation>
    </message>
    <message>
        <source>Name a new folder in it, such as %1.</source>
        <translation>그 안에 새 폴더를 지정하세요(예: %1).</translation>
    </message>
    <message>
        <source>Name and describe the members of the answer.</source>
        <translation>답변에 들어갈 항목의 이름과 설명을 입력하세요.</translation>
    </message>
    <message>
        <source>Name at least one.</source>
        <translation>하나 이상 입력하세요.</translation>
    </message>
    <message>
        <source>Name one on a shared file system with --output, after moving any results of the job there.</source>
        <translation>공유 파일 시스템에 있는 “출력 폴더”를 선택하세요.</translation>
    </message>
    <message>
        <source>Name the model&apos;s file instead.</source>
        <translation>대신 모델 파일을 지정하세요.</translation>
    </message>
    <message>
        <source>No Tracker ID</source>
        <translation>No Tracker ID</translation>
    </message>
    <message>
        <source>No detection lies on a label of its class.</source>
        <translation>같은 클래스의 라벨과 겹치는 탐지 결과가 없습니다.</translation>
    </message>
    <message>
        <source>No export replaces a folder.</source>
        <translation>내보내기는 폴더를 덮어쓰지 않습니다.</translation>
    </message>
    <message>
        <source>No file has one of these classes.</source>
        <translation>이 클래스가 있는 파일이 없습니다.</translation>
    </message>
    <message>
        <source>No file in which something was found is a map or has a GPS position.</source>
        <translation>객체가 탐지된 파일 중에 지도이거나 GPS 위치가 있는 파일이 없습니다.</translation>
    </message>
    <message>
        <source>No image of the input has labels in %1.</source>
        <translation>입력 이미지 중 %1에 라벨이 있는 것이 없습니다.</translation>
    </message>
    <message>
        <source>No images or videos in %1 (%2 other files skipped).</source>
        <translation>%1 폴더에 이미지나 동영상이 없습니다(기타 파일 %2개 건너뜀).</translation>
    </message>
    <message>
        <source>No job.json beside the rows says whether the Workflow turned or warped its pictures, or resized their crops.</source>
        <translation>행 옆에 job.json이 없어 Workflow가 이미지를 회전 또는 변형했는지, 크롭의 크기를 바꿨는지 알 수 없습니다.</translation>
    </message>
    <message>
        <source>No line or zone is drawn for %1 video(s), so no crossing or entry is counted there: %2.</source>
        <translation>동영상 %1개에는 선이나 구역이 없어 통과나 진입을 집계하지 않습니다: %2.</translation>
    </message>
    <message>
        <source>No object has a place on the ground.</source>
        <translation>지상 위치를 알 수 있는 객체가 없습니다.</translation>
    </message>
    <message>
        <source>No object has the id &apos;%1&apos;.</source>
        <translation>ID가 &apos;%1&apos;인 객체가 없습니다.</translation>
    </message>
    <message>
        <source>No output &apos;%1&apos; holds detections or classes.</source>
        <translation>탐지 결과나 클래스가 담긴 &apos;%1&apos; 출력이 없습니다.</translation>
    </message>
    <message>
        <source>No picture of the job could be scored against %1.</source>
        <translation>%1 라벨로 평가할 수 있는 이미지가 작업에 없습니다.</translation>
    </message>
    <message>
        <source>No row has the class &apos;%1&apos;.</source>
        <translation>&apos;%1&apos; 클래스가 있는 행이 없습니다.</translation>
    </message>
    <message>
        <source>No row is about &apos;%1&apos;.</source>
        <translation>&apos;%1&apos; 파일의 행이 없습니다.</translation>
    </message>
    <message>
        <source>No score.</source>
        <translation>평가 점수가 없습니다.</translation>
    </message>
    <message>
        <source>No setting found anything in the sample, so it cannot tell them apart.</source>
        <translation>어느 설정으로도 샘플에서 찾은 것이 없어 설정을 비교할 수 없습니다.</translation>
    </message>
    <message>
        <source>No space left on device</source>
        <translation>디스크에 남은 공간이 없습니다</translation>
    </message>
    <message>
        <source>No such file or directory</source>
        <translation>파일이나 폴더가 없습니다</translation>
    </message>
    <message>
        <source>No usable GPU: %1 did not start: %2.</source>
        <translation>사용할 수 있는 GPU가 없습니다: %1 시작에 실패했습니다: %2.</translation>
    </message>
    <message>
        <source>No usable GPU: %1.</source>
        <translation>사용할 수 있는 GPU가 없습니다: %1.</translation>
    </message>
    <message>
        <source>No usable GPU: Framemill&apos;s CUDA module did not load: %1.</source>
        <translation>사용할 수 있는 GPU가 없습니다: Framemill의 CUDA 모듈을 불러오지 못했습니다: %1.</translation>
    </message>
    <message>
        <source>No usable GPU: it could not be examined.</source>
        <translation>사용할 수 있는 GPU가 없습니다: GPU를 점검하지 못했습니다.</translation>
    </message>
    <message>
        <source>No usable GPU: it did not start.</source>
        <translation>사용할 수 있는 GPU가 없습니다: GPU가 시작되지 않았습니다.</translation>
    </message>
    <message>
        <source>No usable GPU: no NVIDIA driver is installed.</source>
        <translation>사용할 수 있는 GPU가 없습니다: NVIDIA 드라이버가 설치되어 있지 않습니다.</translation>
    </message>
    <message>
        <source>No usable GPU: opening it causes a crash (%1).</source>
        <translation>사용할 수 있는 GPU가 없습니다: GPU를 열면 비정상 종료됩니다(%1).</translation>
    </message>
    <message>
        <source>No usable GPU: the %1 (compute capability %2.%3) is too old.</source>
        <translation>사용할 수 있는 GPU가 없습니다: %1(compute capability %2.%3) GPU는 너무 오래되었습니다.</translation>
    </message>
    <message>
        <source>No usable GPU: the NVIDIA driver is too old for CUDA 13.</source>
        <translation>사용할 수 있는 GPU가 없습니다: NVIDIA 드라이버가 CUDA 13을 쓰기에는 너무 오래되었습니다.</translation>
    </message>
    <message>
        <source>No usable GPU: this Framemill is for the CPU alone.</source>
        <translation>사용할 수 있는 GPU가 없습니다: 이 Framemill은 CPU 전용입니다.</translation>
    </message>
    <message>
        <source>No usable GPU: this build has no code for the %1 (compute capability %2.%3).</source>
        <translation>사용할 수 있는 GPU가 없습니다: 이 빌드에는 %1(compute capability %2.%3)용 코드가 없습니다.</translation>
    </message>
    <message>
        <source>Not a directory</source>
        <translation>폴더가 아닙니다</translation>
    </message>
    <message>
        <source>Nothing was changed.</source>
        <translation>아무것도 바꾸지 않았습니다.</translation>
    </message>
    <message>
        <source>Nothing was exported.</source>
        <translation>내보낸 내용이 없습니다.</translation>
    </message>
    <message>
        <source>ONNX Runtime cannot load model &apos;%1&apos; from %2.</source>
        <translation>ONNX Runtime이 %2 파일에서 &apos;%1&apos; 모델을 불러올 수 없습니다.</translation>
    </message>
    <message>
        <source>ONNX Runtime cannot run model &apos;%1&apos;.</source>
        <translation>ONNX Runtime이 &apos;%1&apos; 모델을 실행할 수 없습니다.</translation>
    </message>
    <message>
        <source>Objects of classes that the labels do not have are counted, but not scored.</source>
        <translation>라벨에 없는 클래스의 객체는 개수만 세고 평가하지 않습니다.</translation>
    </message>
    <message>
        <source>Of the Workflow&apos;s outputs, this is &apos;%1&apos;.</source>
        <translation>Workflow의 출력 중 &apos;%1&apos; 출력입니다.</translation>
    </message>
    <message>
        <source>One that Roboflow holds (&apos;rf_key:...&apos;) works only there.</source>
        <translation>Roboflow가 보관하는 키(&apos;rf_key:...&apos;)는 Roboflow에서만 쓸 수 있습니다.</translation>
    </message>
    <message>
        <source>Only --overwrite asks for them again.</source>
        <translation>다시 요청하려면 모든 파일을 대상으로 작업을 다시 시작하세요.</translation>
    </message>
    <message>
        <source>Only a paused or interrupted job can be resumed.</source>
        <translation>일시 정지되었거나 비정상 종료된 작업만 재개할 수 있습니다.</translation>
    </message>
    <message>
        <source>Only jobs that wait can change places.</source>
        <translation>대기 중인 작업만 순서를 바꿀 수 있습니다.</translation>
    </message>
    <message>
        <source>OpenCV refused its input: %1 (in %2).</source>
        <translation>OpenCV가 입력을 거부했습니다: %1(%2).</translation>
    </message>
    <message>
        <source>OpenCV refused its input: %1.</source>
        <translation>OpenCV가 입력을 거부했습니다: %1.</translation>
    </message>
    <message>
        <source>OpenSSL cannot compute SHA-256.</source>
        <translation>OpenSSL이 SHA-256을 계산할 수 없습니다.</translation>
    </message>
    <message>
        <source>OpenSSL is set up without MD5.</source>
        <translation>OpenSSL이 MD5 없이 설정되어 있습니다.</translation>
    </message>
    <message>
        <source>Operation not permitted</source>
        <translation>허용되지 않는 동작입니다</translation>
    </message>
    <message>
        <source>Or leave the folder as it is, and choose another --output.</source>
        <translation>또는 이 폴더는 그대로 두고 다른 “출력 폴더”를 선택하세요.</translation>
    </message>
    <message>
        <source>Or let FRAMEMILL_PYTHON name a Python that has numpy, supervision and opencv-python-headless.</source>
        <translation>또는 numpy, supervision, opencv-python-headless가 설치된 Python을 FRAMEMILL_PYTHON에 지정하세요.</translation>
    </message>
    <message>
        <source>Or mark some pictures as checked: see `framemill correct --help`.</source>
        <translation>Or mark some pictures as checked: see `framemill correct --help`.</translation>
    </message>
    <message>
        <source>Or start from the beginning with --overwrite, which keeps an edited file.</source>
        <translation>또는 모든 파일을 대상으로 작업을 다시 시작하세요. 편집된 파일은 보관됩니다.</translation>
    </message>
    <message>
        <source>Or start it anew with --overwrite and --raw-video-fps.</source>
        <translation>그러려면 “같은 설정으로 새 작업”을 사용하세요.</translation>
    </message>
    <message>
        <source>Output &apos;%1&apos;</source>
        <translation>&apos;%1&apos; 출력</translation>
    </message>
    <message>
        <source>Output &apos;%1&apos;, field &apos;%2&apos;</source>
        <translation>&apos;%1&apos; 출력의 &apos;%2&apos; 필드</translation>
    </message>
    <message>
        <source>Output each set of detections apart.</source>
        <translation>탐지 결과를 묶음마다 따로 출력하세요.</translation>
    </message>
    <message>
        <source>Output them as they were before that step.</source>
        <translation>그 스텝을 거치기 전의 결과를 출력하세요.</translation>
    </message>
    <message>
        <source>Pass --data-dir.</source>
        <translation>FRAMEMILL_DATA_DIR 환경 변수에 폴더를 지정하세요.</translation>
    </message>
    <message>
        <source>Pass --machine-type cpu or --machine-type gpu.</source>
        <translation>“머신 유형”을 CPU나 GPU로 지정하세요.</translation>
    </message>
    <message>
        <source>Pass --machine-type cpu to plan without one.</source>
        <translation>GPU 없이 실행하려면 “머신 유형”을 CPU로 바꾸세요.</translation>
    </message>
    <message>
        <source>Pass --machine-type cpu to run without one.</source>
        <translation>GPU 없이 실행하려면 “머신 유형”을 CPU로 바꾸세요.</translation>
    </message>
    <message>
        <source>Pass --model %1=FILE.onnx, or keep it for every job with `framemill models add FILE --id %2`.</source>
        <translation>“모델” 페이지에서 모델 파일을 %1 ID로 추가하세요.</translation>
    </message>
    <message>
        <source>Pass --replace, or choose another --id.</source>
        <translation>그 모델을 먼저 제거하거나 다른 “모델 ID”를 입력하세요.</translation>
    </message>
    <message>
        <source>Pass the predictions through a tracker first.</source>
        <translation>예측을 먼저 트래커에 통과시키세요.</translation>
    </message>
    <message>
        <source>Pass the value as a Workflow parameter.</source>
        <translation>값을 Workflow 파라미터로 전달하세요.</translation>
    </message>
    <message>
        <source>Pass them through a tracker block first.</source>
        <translation>먼저 트래커 블록에 통과시키세요.</translation>
    </message>
    <message>
        <source>Pass what it reads as a Workflow parameter, and make what it writes an output.</source>
        <translation>읽는 값은 Workflow 파라미터로 전달하고 쓰는 값은 출력으로 만드세요.</translation>
    </message>
    <message>
        <source>Passed over %1: --recursive stages those too.</source>
        <translation>Passed over %1: --recursive stages those too.</translation>
    </message>
    <message>
        <source>Passed over its %1: create-batch-of-%2 stages those.</source>
        <translation>Passed over its %1: create-batch-of-%2 stages those.</translation>
    </message>
    <message>
        <source>Pause or abort it first.</source>
        <translation>먼저 일시 정지하거나 중단하세요.</translation>
    </message>
    <message>
        <source>Permission denied</source>
        <translation>권한이 없습니다</translation>
    </message>
    <message>
        <source>Perspective Correction moves their boxes, but not their outlines.</source>
        <translation>Perspective Correction은 박스만 옮기고 윤곽은 옮기지 않습니다.</translation>
    </message>
    <message>
        <source>Photoshop 3.00</source>
        <translation>Photoshop 3.00</translation>
    </message>
    <message>
        <source>Pictures and labels are paired by their file names.</source>
        <translation>이미지와 라벨은 파일 이름으로 짝을 맞춥니다.</translation>
    </message>
    <message>
        <source>Plan without --sample, or without that step.</source>
        <translation>대신 파일 몇 개로 작업을 실행해 보세요.</translation>
    </message>
    <message>
        <source>Plug its disk in again, then resume the job or run the same command, with the new path if that has changed.</source>
        <translation>디스크를 다시 연결한 뒤 작업을 재개하세요. 경로가 바뀌었다면 “위치 지정…”으로 새 위치를 알려 주세요.</translation>
    </message>
    <message>
        <source>Plug their disk in, name their new place with --output, or pass --overwrite to start afresh.</source>
        <translation>디스크를 연결하거나 “위치 지정…”으로 새 위치를 알려 주세요.</translation>
    </message>
    <message>
        <source>Plug their disk in, or name their new place with --output.</source>
        <translation>디스크를 연결하거나 “위치 지정…”으로 새 위치를 알려 주세요.</translation>
    </message>
    <message>
        <source>Plug their disk in, or restart it.</source>
        <translation>디스크를 연결하거나 작업을 다시 시작하세요.</translation>
    </message>
    <message>
        <source>Points mark where the camera was, by its GPS, and not where the object is.</source>
        <translation>점은 객체의 위치가 아니라 GPS에 기록된 카메라의 위치입니다.</translation>
    </message>
    <message>
        <source>Positions, dots and indices are not allowed.</source>
        <translation>위치 번호, 점, 인덱스는 쓸 수 없습니다.</translation>
    </message>
    <message>
        <source>Put Convert Grayscale before it.</source>
        <translation>앞에 Convert Grayscale을 넣으세요.</translation>
    </message>
    <message>
        <source>Put a .prj file beside it, or give it one with `gdal_translate -a_srs`.</source>
        <translation>옆에 .prj 파일을 두거나 `gdal_translate -a_srs`로 좌표계를 지정하세요.</translation>
    </message>
    <message>
        <source>Put a Continue If before it.</source>
        <translation>앞에 Continue If를 넣으세요.</translation>
    </message>
    <message>
        <source>Put a Continue If before this step.</source>
        <translation>이 스텝 앞에 Continue If를 넣으세요.</translation>
    </message>
    <message>
        <source>Put a classes.txt beside the labels, with a name on each line.</source>
        <translation>한 줄에 이름을 하나씩 적은 classes.txt를 라벨 옆에 두세요.</translation>
    </message>
    <message>
        <source>Put a tracker before it.</source>
        <translation>앞에 트래커를 넣으세요.</translation>
    </message>
    <message>
        <source>Put each survey in a folder of its own, or give the mosaics of one flight the same date in their names.</source>
        <translation>조사마다 폴더를 따로 만들거나, 한 비행의 모자이크는 이름에 같은 날짜를 넣으세요.</translation>
    </message>
    <message>
        <source>Put it back, and retry.</source>
        <translation>파일을 되돌려 놓고 재시도하세요.</translation>
    </message>
    <message>
        <source>Put it back, or run the job again to have it restored.</source>
        <translation>파일을 제자리에 돌려놓거나, 작업을 다시 실행해 복원하세요.</translation>
    </message>
    <message>
        <source>Put it back, or stage a new batch.</source>
        <translation>파일을 되돌려 놓거나 새 배치를 만드세요.</translation>
    </message>
    <message>
        <source>Put results.jsonl or the whole folder back as it was, from the trash or a backup.</source>
        <translation>휴지통이나 백업에서 results.jsonl 또는 폴더 전체를 원래대로 되돌려 놓으세요.</translation>
    </message>
    <message>
        <source>Put the old model back, or start a new job.</source>
        <translation>이전 모델을 되돌려 놓거나 새 작업을 시작하세요.</translation>
    </message>
    <message>
        <source>Put the old one back, or name it with --model, and restart the job.</source>
        <translation>이전 모델을 되돌려 놓고 작업을 다시 시작하세요.</translation>
    </message>
    <message>
        <source>Put the rate into its name, as in gate_20fps.h264, and run the job again.</source>
        <translation>gate_20fps.h264처럼 파일 이름에 프레임 속도를 넣고 작업을 다시 실행하세요.</translation>
    </message>
    <message>
        <source>Put this step before the merge.</source>
        <translation>이 스텝을 병합 앞에 두세요.</translation>
    </message>
    <message>
        <source>Python could not be set up: %1</source>
        <translation>Python을 준비하지 못했습니다: %1</translation>
    </message>
    <message>
        <source>Python crashed (%1).</source>
        <translation>Python이 비정상 종료되었습니다(%1).</translation>
    </message>
    <message>
        <source>Python gave a mask of more than 2^20 pixels a side, or without its pixels.</source>
        <translation>Python이 낸 마스크의 한 변이 2^20픽셀을 넘거나 픽셀이 없습니다.</translation>
    </message>
    <message>
        <source>Python gave a time that has no date.</source>
        <translation>Python이 낸 시각에 날짜가 없습니다.</translation>
    </message>
    <message>
        <source>Python gave no answer for %1 s, and was ended.</source>
        <translation>Python이 %1초 동안 응답하지 않아 종료했습니다.</translation>
    </message>
    <message>
        <source>Python&apos;s answer lacks a part.</source>
        <translation>Python의 응답에 빠진 부분이 있습니다.</translation>
    </message>
    <message>
        <source>Raise &apos;max_tokens&apos;.</source>
        <translation>&apos;max_tokens&apos;를 높이세요.</translation>
    </message>
    <message>
        <source>Raise --max-file-size.</source>
        <translation>Raise --max-file-size.</translation>
    </message>
    <message>
        <source>Raise --max-memory above %1, or lower --max-parallel-tasks.</source>
        <translation>“메모리 한도”를 %1보다 높이거나 “동시 머신 수”를 줄이세요.</translation>
    </message>
    <message>
        <source>Raise --max-memory above that.</source>
        <translation>“메모리 한도”를 그보다 높이세요.</translation>
    </message>
    <message>
        <source>Raise it to keep them all.</source>
        <translation>모두 남기려면 이 값을 높이세요.</translation>
    </message>
    <message>
        <source>Raise it, or the confidence.</source>
        <translation>이 값이나 신뢰도를 높이세요.</translation>
    </message>
    <message>
        <source>Raise matching_threshold, or use a template with more detail.</source>
        <translation>matching_threshold를 높이거나 더 세밀한 템플릿을 사용하세요.</translation>
    </message>
    <message>
        <source>Raw streams such as %1 state no frame rate, and will fail.</source>
        <translation>%1 같은 원시 스트림에는 프레임 속도가 적혀 있지 않아 처리에 실패합니다.</translation>
    </message>
    <message>
        <source>Read it, and pass --allow-python if you trust it.</source>
        <translation>“코드 보기…”에서 읽어 보고 신뢰할 수 있으면 허용하세요.</translation>
    </message>
    <message>
        <source>Read-only file system</source>
        <translation>읽기 전용 디스크입니다</translation>
    </message>
    <message>
        <source>Reading the files that may have changed, to see whether their rows still hold.</source>
        <translation>바뀌었을 수 있는 파일을 읽어 기존 행이 여전히 맞는지 확인합니다.</translation>
    </message>
    <message>
        <source>Remove &quot;input_size&quot; from %1, or export it again.</source>
        <translation>%1 파일에서 &quot;input_size&quot;를 지우거나 모델을 다시 내보내세요.</translation>
    </message>
    <message>
        <source>Remove it, and give a path within the job&apos;s input.</source>
        <translation>이 설정을 지우고 작업의 입력 안에 있는 경로를 지정하세요.</translation>
    </message>
    <message>
        <source>Remove it, or choose another name.</source>
        <translation>삭제하거나 다른 이름을 선택하세요.</translation>
    </message>
    <message>
        <source>Remove it, or give it a name.</source>
        <translation>빈 줄을 지우거나 이름을 적으세요.</translation>
    </message>
    <message>
        <source>Remove it.</source>
        <translation>제거하세요.</translation>
    </message>
    <message>
        <source>Remove one of these links.</source>
        <translation>이 연결 중 하나를 제거하세요.</translation>
    </message>
    <message>
        <source>Remove one, or give the right YAML file as the labels.</source>
        <translation>하나를 지우거나 올바른 YAML 파일을 라벨로 지정하세요.</translation>
    </message>
    <message>
        <source>Remove that first, or choose another --id.</source>
        <translation>그 모델을 먼저 제거하거나 다른 “모델 ID”를 입력하세요.</translation>
    </message>
    <message>
        <source>Remove this step.</source>
        <translation>이 스텝을 제거하세요.</translation>
    </message>
    <message>
        <source>Rename %1, or stage a folder above both with --recursive.</source>
        <translation>%1 파일의 이름을 바꾸거나 둘을 모두 포함하는 상위 폴더를 추가하세요.</translation>
    </message>
    <message>
        <source>Rename it.</source>
        <translation>이름을 바꾸세요.</translation>
    </message>
    <message>
        <source>Rename one.</source>
        <translation>하나의 이름을 바꾸세요.</translation>
    </message>
    <message>
        <source>Rename the one that you mean to &apos;%1&apos;.</source>
        <translation>사용할 Workflow에 &apos;%1&apos; 이름을 붙이세요.</translation>
    </message>
    <message>
        <source>Rename yours.</source>
        <translation>직접 만든 열의 이름을 바꾸세요.</translation>
    </message>
    <message>
        <source>Reply with JSON alone, in this form:</source>
        <translation>Reply with JSON alone, in this form:</translation>
    </message>
    <message>
        <source>Reply with one JSON object about this picture, and nothing else.</source>
        <translation>Reply with one JSON object about this picture, and nothing else.</translation>
    </message>
    <message>
        <source>Reply with that sentence alone.</source>
        <translation>Reply with that sentence alone.</translation>
    </message>
    <message>
        <source>Reply with that text alone.</source>
        <translation>Reply with that text alone.</translation>
    </message>
    <message>
        <source>Reply with the description alone.</source>
        <translation>Reply with the description alone.</translation>
    </message>
    <message>
        <source>Resize it first.</source>
        <translation>먼저 크기를 줄이세요.</translation>
    </message>
    <message>
        <source>Resize the image.</source>
        <translation>이미지 크기를 조정하세요.</translation>
    </message>
    <message>
        <source>Restart it to do what is left.</source>
        <translation>남은 부분을 처리하려면 다시 시작하세요.</translation>
    </message>
    <message>
        <source>Restart the job with a much longer --max-runtime-seconds, or none.</source>
        <translation>“Processing Timeout Hours”를 훨씬 늘리거나 없애고 작업을 다시 시작하세요.</translation>
    </message>
    <message>
        <source>Restart this one.</source>
        <translation>이 작업은 다시 시작하세요.</translation>
    </message>
    <message>
        <source>Resume it, or pause it to get its rows.</source>
        <translation>재개하거나, 지금까지의 행을 받으려면 일시 정지하세요.</translation>
    </message>
    <message>
        <source>Resume it, or run the same command again.</source>
        <translation>작업을 재개하세요.</translation>
    </message>
    <message>
        <source>Resume the job, or run the same command again.</source>
        <translation>작업을 재개하세요.</translation>
    </message>
    <message>
        <source>Return only the kinds of values that a block may give.</source>
        <translation>블록이 낼 수 있는 종류의 값만 반환하세요.</translation>
    </message>
    <message>
        <source>Roboflow has retired it.</source>
        <translation>Roboflow가 지원을 종료한 블록입니다.</translation>
    </message>
    <message>
        <source>Roboflow stretches a dataset unless it is told otherwise (&apos;stretch&apos;); pictures that kept their proportions need &apos;letterbox&apos;.</source>
        <translation>Roboflow는 따로 지정하지 않으면 데이터셋을 늘려서 맞춥니다(&apos;stretch&apos;). 비율을 유지했다면 &apos;letterbox&apos;가 필요합니다.</translation>
    </message>
    <message>
        <source>Row %1 of %2 is damaged.</source>
        <translation>%2 파일의 %1번째 행이 손상되었습니다.</translation>
    </message>
    <message>
        <source>Rows, failures and the job&apos;s report</source>
        <translation>Rows, failures and the job&apos;s report</translation>
    </message>
    <message>
        <source>Run all models on the same image.</source>
        <translation>모든 모델을 같은 이미지에서 실행하세요.</translation>
    </message>
    <message>
        <source>Run each with `framemill shard run`, then `framemill shard merge`.</source>
        <translation>작업을 분할한 명령줄에서 샤드를 각각 실행한 뒤 병합하세요.</translation>
    </message>
    <message>
        <source>Run it again with the tracker&apos;s detections as the output all_tracks, as the template time-in-zone has them.</source>
        <translation>time-in-zone 템플릿처럼 트래커의 탐지 결과를 all_tracks 출력으로 두고 다시 실행하세요.</translation>
    </message>
    <message>
        <source>Run its job again.</source>
        <translation>작업을 다시 실행하세요.</translation>
    </message>
    <message>
        <source>Run on this machine, or on a Slurm cluster.</source>
        <translation>Run on this machine, or on a Slurm cluster.</translation>
    </message>
    <message>
        <source>Run the Workflow&apos;s custom Python blocks.</source>
        <translation>Run the Workflow&apos;s custom Python blocks.</translation>
    </message>
    <message>
        <source>Run the job again to have it restored.</source>
        <translation>작업을 다시 실행하면 파일이 복원됩니다.</translation>
    </message>
    <message>
        <source>Run the job again with --overwrite.</source>
        <translation>모든 파일을 대상으로 작업을 다시 시작하세요.</translation>
    </message>
    <message>
        <source>Run this job on one machine.</source>
        <translation>이 작업은 머신 한 대에서 실행하세요.</translation>
    </message>
    <message>
        <source>Run this on a login node of the cluster, or leave out --backend slurm.</source>
        <translation>클러스터의 로그인 노드에서 실행하거나 “실행 위치”를 “이 컴퓨터”로 바꾸세요.</translation>
    </message>
    <message>
        <source>Run those and merge again, or split what is left anew.</source>
        <translation>그 샤드를 실행하고 다시 병합하거나 남은 부분을 새로 분할하세요.</translation>
    </message>
    <message>
        <source>Run with --allow-network, or set &apos;disable_sink&apos;.</source>
        <translation>“스텝의 네트워크 사용 허용”을 켜거나 &apos;disable_sink&apos;를 설정하세요.</translation>
    </message>
    <message>
        <source>Run with --allow-network.</source>
        <translation>“스텝의 네트워크 사용 허용”을 켜세요.</translation>
    </message>
    <message>
        <source>Running on %1: %2.</source>
        <translation>%1에서 실행합니다: %2.</translation>
    </message>
    <message>
        <source>SIFT Comparison puts two pictures side by side.</source>
        <translation>SIFT Comparison은 두 이미지를 나란히 놓습니다.</translation>
    </message>
    <message>
        <source>Save each image output of a video as an MP4.</source>
        <translation>Save each image output of a video as an MP4.</translation>
    </message>
    <message>
        <source>Save each page as a file of its own.</source>
        <translation>각 페이지를 별도의 파일로 저장하세요.</translation>
    </message>
    <message>
        <source>Save it as UTF-8.</source>
        <translation>UTF-8로 저장하세요.</translation>
    </message>
    <message>
        <source>Save it with smaller tiles, as `gdal_translate -co TILED=YES` does.</source>
        <translation>`gdal_translate -co TILED=YES` 등으로 더 작은 타일로 저장하세요.</translation>
    </message>
    <message>
        <source>Save only this output&apos;s images.</source>
        <translation>Save only this output&apos;s images.</translation>
    </message>
    <message>
        <source>Save the images that the Workflow outputs, such as annotated pictures.</source>
        <translation>Save the images that the Workflow outputs, such as annotated pictures.</translation>
    </message>
    <message>
        <source>Saved %1</source>
        <translation>Saved %1</translation>
    </message>
    <message>
        <source>Say what to ask, or choose another &apos;task_type&apos;.</source>
        <translation>질문을 입력하거나 다른 &apos;task_type&apos;을 선택하세요.</translation>
    </message>
    <message>
        <source>Say what to look for, as in [&quot;seal&quot;, &quot;boat&quot;].</source>
        <translation>[&quot;seal&quot;, &quot;boat&quot;]처럼 찾을 대상을 입력하세요.</translation>
    </message>
    <message>
        <source>Say which are the same with --rename FOUND=LABELLED.</source>
        <translation>라벨의 클래스 이름을 모델과 같게 맞추세요.</translation>
    </message>
    <message>
        <source>Say which frame with --frame.</source>
        <translation>Say which frame with --frame.</translation>
    </message>
    <message>
        <source>See failures.jsonl, then repair them or raise --max-image-failure-rate, and restart the job.</source>
        <translation>“실패 내역”을 보고 파일을 복구하거나 “허용할 이미지 실패 비율”을 높인 뒤 작업을 다시 시작하세요.</translation>
    </message>
    <message>
        <source>See failures.jsonl.</source>
        <translation>failures.jsonl을 확인하세요.</translation>
    </message>
    <message>
        <source>Select them one by one.</source>
        <translation>하나씩 선택하세요.</translation>
    </message>
    <message>
        <source>Send that value in the body instead.</source>
        <translation>그 값은 본문으로 보내세요.</translation>
    </message>
    <message>
        <source>Serve one yourself and ask it with OpenAI-Compatible LLM, or use an Object Detection Model or a Classification Model with an ONNX file.</source>
        <translation>직접 서버를 띄워 OpenAI-Compatible LLM으로 질의하거나, ONNX 파일로 Object Detection Model 또는 Classification Model을 사용하세요.</translation>
    </message>
    <message>
        <source>Set &quot;removed_classes&quot; to [] in %1, and use a Detections Filter step.</source>
        <translation>%1 파일의 &quot;removed_classes&quot;를 []로 설정하고 Detections Filter 스텝을 사용하세요.</translation>
    </message>
    <message>
        <source>Set SLURM_CLUSTERS instead.</source>
        <translation>대신 SLURM_CLUSTERS를 설정하세요.</translation>
    </message>
    <message>
        <source>Set `edges` to draw one.</source>
        <translation>골격을 그리려면 `edges`를 설정하세요.</translation>
    </message>
    <message>
        <source>Set it to &apos;embedded&apos; to run the Workflow here, or remove the step.</source>
        <translation>Workflow를 여기서 실행하려면 &apos;embedded&apos;로 바꾸고, 아니면 스텝을 제거하세요.</translation>
    </message>
    <message>
        <source>Set some images apart as `val` before you train.</source>
        <translation>Set some images apart as `val` before you train.</translation>
    </message>
    <message>
        <source>Set that with %1</source>
        <translation>모델의 설정에서 지정하세요.</translation>
    </message>
    <message>
        <source>Setting a camera&apos;s start needs its earliest file, so all of its files must be readable.</source>
        <translation>카메라의 시작 시각을 설정하려면 가장 이른 파일을 찾아야 하므로 모든 파일을 읽을 수 있어야 합니다.</translation>
    </message>
    <message>
        <source>Shard %1 failed: %2</source>
        <translation>%1번 샤드가 실패했습니다: %2</translation>
    </message>
    <message>
        <source>Shard %1: %2</source>
        <translation>%1번 샤드: %2</translation>
    </message>
    <message>
        <source>Shorten it, or choose a lower error correction.</source>
        <translation>텍스트를 줄이거나 오류 정정 수준을 낮추세요.</translation>
    </message>
    <message>
        <source>Shorten it.</source>
        <translation>길이를 줄이세요.</translation>
    </message>
    <message>
        <source>Shorten its lists.</source>
        <translation>목록의 길이를 줄이세요.</translation>
    </message>
    <message>
        <source>Shorten them.</source>
        <translation>길이를 줄이세요.</translation>
    </message>
    <message>
        <source>Shrunk to %1 px</source>
        <translation>%1 px로 축소</translation>
    </message>
    <message>
        <source>Since the last run: %1</source>
        <translation>Since the last run: %1</translation>
    </message>
    <message>
        <source>Slice or shrink it first.</source>
        <translation>먼저 슬라이스로 나누거나 크기를 줄이세요.</translation>
    </message>
    <message>
        <source>Slice or shrink the picture first.</source>
        <translation>먼저 이미지를 슬라이스로 나누거나 크기를 줄이세요.</translation>
    </message>
    <message>
        <source>Slurm does not answer.</source>
        <translation>Slurm이 응답하지 않습니다.</translation>
    </message>
    <message>
        <source>Slurm holds tasks as %1.</source>
        <translation>Slurm이 태스크를 %1 상태로 보류하고 있습니다.</translation>
    </message>
    <message>
        <source>Slurm&apos;s %1 failed: %2</source>
        <translation>Slurm의 %1 명령이 실패했습니다: %2</translation>
    </message>
    <message>
        <source>Slurm&apos;s sbatch, scancel, scontrol and squeue are not all in PATH.</source>
        <translation>Slurm의 sbatch, scancel, scontrol, squeue 중 PATH에 없는 것이 있습니다.</translation>
    </message>
    <message>
        <source>Slurm&apos;s task %1 ended as %2.</source>
        <translation>Slurm의 %1 태스크가 %2 상태로 끝났습니다.</translation>
    </message>
    <message>
        <source>So that all rows are alike, the job does %1 again, and sets the old rows aside.</source>
        <translation>모든 행의 기준을 맞추기 위해 %1 분량을 다시 처리하고 이전 행은 따로 보관합니다.</translation>
    </message>
    <message>
        <source>Some files could not be read, so the report lacks their pictures.</source>
        <translation>일부 파일을 읽을 수 없어 보고서에 그 이미지가 빠졌습니다.</translation>
    </message>
    <message>
        <source>Some files do not say when they were taken, so each of them is an event of its own.</source>
        <translation>촬영 시각이 없는 파일은 각각 별도의 이벤트로 셉니다.</translation>
    </message>
    <message>
        <source>Some files give other results than in Framemill 0.1.0, since now %1</source>
        <translation>일부 파일의 결과가 Framemill 0.1.0과 다릅니다. 이제는 %1</translation>
    </message>
    <message>
        <source>Some images that the rows name are no longer in the output folder.</source>
        <translation>행이 가리키는 이미지 중 일부가 출력 폴더에 없습니다.</translation>
    </message>
    <message>
        <source>Some results are for a picture of another size than their file, and were scaled to fit the file.</source>
        <translation>일부 결과는 파일과 크기가 다른 이미지에 대한 것이어서 파일 크기에 맞게 조정했습니다.</translation>
    </message>
    <message>
        <source>Some videos in one folder have the same start, and were taken for parts of one recording, one after the other.</source>
        <translation>한 폴더에 시작 시각이 같은 동영상이 있어, 한 녹화가 차례로 나뉜 것으로 간주했습니다.</translation>
    </message>
    <message>
        <source>Split it again.</source>
        <translation>다시 분할하세요.</translation>
    </message>
    <message>
        <source>Split the Workflow.</source>
        <translation>Workflow를 나누세요.</translation>
    </message>
    <message>
        <source>Split the job again, with the release that runs its shards.</source>
        <translation>샤드를 실행할 릴리스로 작업을 다시 분할하세요.</translation>
    </message>
    <message>
        <source>Split the job again.</source>
        <translation>작업을 다시 분할하세요.</translation>
    </message>
    <message>
        <source>Stage some in it first.</source>
        <translation>먼저 배치에 파일을 추가하세요.</translation>
    </message>
    <message>
        <source>Stage the files, and start a new job.</source>
        <translation>파일을 Data Staging에 추가하고 새 작업을 시작하세요.</translation>
    </message>
    <message>
        <source>Stage them in parts, under one --batch-id.</source>
        <translation>Stage them in parts, under one --batch-id.</translation>
    </message>
    <message>
        <source>Stale file handle</source>
        <translation>네트워크 디스크의 파일 연결이 끊어졌습니다</translation>
    </message>
    <message>
        <source>Start a new job for other files.</source>
        <translation>다른 파일은 새 작업으로 처리하세요.</translation>
    </message>
    <message>
        <source>Starting new ones for those.</source>
        <translation>남은 분량을 처리할 태스크를 새로 시작합니다.</translation>
    </message>
    <message>
        <source>Stay within this much memory, such as 2G.</source>
        <translation>Stay within this much memory, such as 2G.</translation>
    </message>
    <message>
        <source>Step &apos;%1&apos;</source>
        <translation>&apos;%1&apos; 스텝</translation>
    </message>
    <message>
        <source>Step &apos;%1&apos;, field &apos;%2&apos;</source>
        <translation>&apos;%1&apos; 스텝의 &apos;%2&apos; 필드</translation>
    </message>
    <message>
        <source>Stitch the detections first, and give it the whole image.</source>
        <translation>탐지 결과를 먼저 이어 붙이고 전체 이미지를 연결하세요.</translation>
    </message>
    <message>
        <source>Stitch the model&apos;s own predictions, and merge afterwards.</source>
        <translation>모델의 예측을 그대로 이어 붙인 다음에 병합하세요.</translation>
    </message>
    <message>
        <source>Stitch the model&apos;s own predictions, and resize or turn the image before it is sliced.</source>
        <translation>모델의 예측을 그대로 이어 붙이고, 크기 조정이나 회전은 슬라이스로 나누기 전에 하세요.</translation>
    </message>
    <message>
        <source>Stop its tasks there, or abort the job, which stops them and keeps their work.</source>
        <translation>그 스케줄러에서 태스크를 멈추거나 작업을 중단하세요. 중단하면 태스크가 멈추고 처리한 결과는 남습니다.</translation>
    </message>
    <message>
        <source>Stop keeping that batch first: keep-batch --undo -b %1</source>
        <translation>먼저 그 배치를 선택하고 “보관 해제”를 누르세요.</translation>
    </message>
    <message>
        <source>Stop the job when more than this share of the images has failed.</source>
        <translation>Stop the job when more than this share of the images has failed.</translation>
    </message>
    <message>
        <source>Stretch to</source>
        <translation>Stretch to</translation>
    </message>
    <message>
        <source>Submitted %1 to Slurm as the array %2.</source>
        <translation>%1 분량을 Slurm에 %2번 배열로 제출했습니다.</translation>
    </message>
    <message>
        <source>TFM Focus</source>
        <translation>TFM Focus</translation>
    </message>
    <message>
        <source>Take %1 frames a second or more.</source>
        <translation>초당 %1프레임 이상을 처리하세요.</translation>
    </message>
    <message>
        <source>Take a larger sample.</source>
        <translation>샘플을 늘리세요.</translation>
    </message>
    <message>
        <source>Take both from one model.</source>
        <translation>둘 다 같은 모델에서 가져오세요.</translation>
    </message>
    <message>
        <source>Take them from the step that adds it.</source>
        <translation>이 속성을 추가하는 스텝의 결과를 사용하세요.</translation>
    </message>
    <message>
        <source>Tasks wait in Slurm&apos;s queue: %1.</source>
        <translation>태스크가 Slurm 대기열에서 기다리는 중입니다: %1.</translation>
    </message>
    <message>
        <source>That has six lines with a plain number each, such as 499990.25, and gives a pixel a size.</source>
        <translation>월드 파일은 499990.25 같은 숫자가 한 줄에 하나씩 여섯 줄 있고 픽셀 크기가 0이 아니어야 합니다.</translation>
    </message>
    <message>
        <source>That needs a GeoTIFF, a picture with a world file, or a file with a GPS position.</source>
        <translation>GeoTIFF, 월드 파일이 있는 이미지 또는 GPS 위치가 있는 파일이 필요합니다.</translation>
    </message>
    <message>
        <source>That needs a picture that is a map, or a drone&apos;s photo with its height and its gimbal&apos;s angles.</source>
        <translation>좌표가 있는 지도 이미지나, 고도와 짐벌 각도가 기록된 드론 사진이 필요합니다.</translation>
    </message>
    <message>
        <source>That table would have more than 10 million cells.</source>
        <translation>표의 칸이 천만 개를 넘게 됩니다.</translation>
    </message>
    <message>
        <source>That was the last attempt.</source>
        <translation>마지막 시도였습니다.</translation>
    </message>
    <message>
        <source>The &quot;architecture&quot; in %1 must be one of %2, not &apos;%3&apos;.</source>
        <translation>%1 파일의 &quot;architecture&quot;는 %2 중 하나여야 하는데 &apos;%3&apos;입니다.</translation>
    </message>
    <message>
        <source>The %1 of model &apos;%2&apos; is over 64 MiB.</source>
        <translation>&apos;%2&apos; 모델의 %1 파일이 64 MiB를 넘습니다.</translation>
    </message>
    <message>
        <source>The --models-dir %1 does not exist.</source>
        <translation>모델 폴더가 없습니다(%1).</translation>
    </message>
    <message>
        <source>The GPU back end does not run semantic segmentation.</source>
        <translation>시맨틱 분할은 GPU에서 실행하지 않습니다.</translation>
    </message>
    <message>
        <source>The GPU could not encode a JPEG: nvJPEG&apos;s status is %1.</source>
        <translation>GPU가 JPEG를 인코딩하지 못했습니다. nvJPEG 상태 코드는 %1입니다.</translation>
    </message>
    <message>
        <source>The GPU has not started in %1.</source>
        <translation>GPU가 %1 안에 시작되지 않았습니다.</translation>
    </message>
    <message>
        <source>The JSON</source>
        <translation>JSON</translation>
    </message>
    <message>
        <source>The ONNX file for a model id.</source>
        <translation>The ONNX file for a model id.</translation>
    </message>
    <message>
        <source>The Workflow and its parameters are over 64 MiB, too much for a manifest.</source>
        <translation>Workflow와 파라미터가 64 MiB를 넘어 매니페스트에 담을 수 없습니다.</translation>
    </message>
    <message>
        <source>The Workflow cannot run:</source>
        <translation>Workflow를 실행할 수 없습니다:</translation>
    </message>
    <message>
        <source>The Workflow changed its pictures, so the rows have no place for boxes that were added or moved.</source>
        <translation>Workflow가 이미지를 변형했으므로 추가하거나 옮긴 박스를 행에 넣을 수 없습니다.</translation>
    </message>
    <message>
        <source>The Workflow fails on a blank picture the size of %1, so the counts may be too low.</source>
        <translation>%1 파일과 같은 크기의 빈 이미지에서 Workflow가 실패하므로 예상치가 실제보다 낮을 수 있습니다.</translation>
    </message>
    <message>
        <source>The Workflow has %1 problems:</source>
        <translation>Workflow에 문제가 %1개 있습니다:</translation>
    </message>
    <message>
        <source>The Workflow has no output &apos;%1&apos; to save.</source>
        <translation>Workflow에 저장할 &apos;%1&apos; 출력이 없습니다.</translation>
    </message>
    <message>
        <source>The Workflow has no slicer whose size and overlap can be set.</source>
        <translation>Workflow에 크기와 겹침을 설정할 수 있는 슬라이서가 없습니다.</translation>
    </message>
    <message>
        <source>The Workflow or a model is not what it was when the job was split.</source>
        <translation>Workflow나 모델이 작업을 분할할 때와 다릅니다.</translation>
    </message>
    <message>
        <source>The Workflow&apos;s outputs hold no boxes and no crossings to compare.</source>
        <translation>Workflow의 출력에 비교할 박스나 통과 횟수가 없습니다.</translation>
    </message>
    <message>
        <source>The Workflow&apos;s parameters must be a JSON object with a value for each input&apos;s name, but they are %1.</source>
        <translation>Workflow의 파라미터는 입력 이름마다 값이 있는 JSON 객체여야 합니다. 입력된 값: %1.</translation>
    </message>
    <message>
        <source>The answer about %1 is not that of a Hugging Face hub.</source>
        <translation>%1에 대한 응답이 Hugging Face 허브의 응답이 아닙니다.</translation>
    </message>
    <message>
        <source>The archive %1 holds no ONNX file.</source>
        <translation>%1 압축 파일에 ONNX 파일이 없습니다.</translation>
    </message>
    <message>
        <source>The archive %1.</source>
        <translation>압축 파일 %1.</translation>
    </message>
    <message>
        <source>The area needs three points or more, each a longitude and then a latitude in degrees.</source>
        <translation>영역에는 경도, 위도(도) 순으로 된 점이 세 개 이상 필요합니다.</translation>
    </message>
    <message>
        <source>The batch &apos;%1&apos; cannot be deleted.</source>
        <translation>&apos;%1&apos; 배치를 삭제할 수 없습니다.</translation>
    </message>
    <message>
        <source>The batch &apos;%1&apos; has no %2 to process.</source>
        <translation>&apos;%1&apos; 배치에 처리할 파일(%2)이 없습니다.</translation>
    </message>
    <message>
        <source>The batch &apos;%1&apos; has no part &apos;%2&apos;.</source>
        <translation>&apos;%1&apos; 배치에 &apos;%2&apos; 부분이 없습니다.</translation>
    </message>
    <message>
        <source>The batch &apos;%1&apos; has no parts.</source>
        <translation>&apos;%1&apos; 배치는 여러 부분으로 나뉘어 있지 않습니다.</translation>
    </message>
    <message>
        <source>The batch &apos;%1&apos; holds %2.</source>
        <translation>&apos;%1&apos; 배치에 들어 있는 것은 %2입니다.</translation>
    </message>
    <message>
        <source>The batch &apos;%1&apos; holds a job&apos;s results.</source>
        <translation>&apos;%1&apos; 배치에는 작업 결과가 들어 있습니다.</translation>
    </message>
    <message>
        <source>The batch &apos;%1&apos; holds no image or video.</source>
        <translation>&apos;%1&apos; 배치에 이미지나 동영상이 없습니다.</translation>
    </message>
    <message>
        <source>The batch &apos;%1&apos; is not ready: the job &apos;%2&apos; %3</source>
        <translation>&apos;%1&apos; 배치가 준비되지 않았습니다. &apos;%2&apos; 작업: %3</translation>
    </message>
    <message>
        <source>The batch already has %1 as &apos;%2&apos;.</source>
        <translation>배치에 이미 %1 파일이 &apos;%2&apos; 이름으로 들어 있습니다.</translation>
    </message>
    <message>
        <source>The batch has a local file of this name.</source>
        <translation>The batch has a local file of this name.</translation>
    </message>
    <message>
        <source>The batch holds %1 only.</source>
        <translation>The batch holds %1 only.</translation>
    </message>
    <message>
        <source>The cache is damaged.</source>
        <translation>캐시가 손상되었습니다.</translation>
    </message>
    <message>
        <source>The catalogue has %1.</source>
        <translation>카탈로그의 모델: %1.</translation>
    </message>
    <message>
        <source>The catalogue that FRAMEMILL_CATALOGUE names cannot be used.</source>
        <translation>FRAMEMILL_CATALOGUE에 지정된 카탈로그를 사용할 수 없습니다.</translation>
    </message>
    <message>
        <source>The checkpoint does not show how its pictures were resized.</source>
        <translation>체크포인트만으로는 이미지 크기를 어떻게 조정했는지 알 수 없습니다.</translation>
    </message>
    <message>
        <source>The class &apos;%1&apos; counts as &apos;%2&apos;.</source>
        <translation>&apos;%1&apos; 클래스는 &apos;%2&apos; 클래스로 집계됩니다.</translation>
    </message>
    <message>
        <source>The classes are %1.</source>
        <translation>The classes are %1.</translation>
    </message>
    <message>
        <source>The cooldown has not passed.</source>
        <translation>The cooldown has not passed.</translation>
    </message>
    <message>
        <source>The current version counts more exactly.</source>
        <translation>현재 버전이 더 정확하게 집계합니다.</translation>
    </message>
    <message>
        <source>The data folder %1 is on a network file system, where the job store could be damaged.</source>
        <translation>데이터 폴더(%1)가 네트워크 파일 시스템에 있어 작업 저장소가 손상될 수 있습니다.</translation>
    </message>
    <message>
        <source>The definition</source>
        <translation>정의</translation>
    </message>
    <message>
        <source>The definition, field &apos;%1&apos;</source>
        <translation>정의의 &apos;%1&apos; 필드</translation>
    </message>
    <message>
        <source>The detections of &apos;%1&apos; have no known place in the input: %2</source>
        <translation>&apos;%1&apos; 출력의 탐지 결과가 입력 이미지의 어디인지 알 수 없습니다: %2</translation>
    </message>
    <message>
        <source>The detections of &apos;%1&apos; were found in a tilted or warped picture.</source>
        <translation>&apos;%1&apos; 출력의 탐지 결과는 기울이거나 변형한 이미지에서 찾은 것입니다.</translation>
    </message>
    <message>
        <source>The disk of %1 has not answered for %2.</source>
        <translation>디스크(%1)가 %2 동안 응답하지 않았습니다.</translation>
    </message>
    <message>
        <source>The end of %1:</source>
        <translation>%1 파일의 끝부분:</translation>
    </message>
    <message>
        <source>The example is missing from %1.</source>
        <translation>%1 폴더에 예제가 없습니다.</translation>
    </message>
    <message>
        <source>The failed frames of %1 are not retried, so that its other rows are kept.</source>
        <translation>%1 파일의 나머지 행을 보존하기 위해 실패한 프레임은 재시도하지 않습니다.</translation>
    </message>
    <message>
        <source>The first is %1.</source>
        <translation>첫 번째는 %1입니다.</translation>
    </message>
    <message>
        <source>The first is %1: %2</source>
        <translation>첫 번째는 %1입니다: %2</translation>
    </message>
    <message>
        <source>The first time, pip installs the package %1 and PyTorch, several gigabytes, into the data folder.</source>
        <translation>처음에는 pip가 %1 패키지와 PyTorch(수 GB)를 데이터 폴더에 설치합니다.</translation>
    </message>
    <message>
        <source>The first use needs Python 3.10 or later with its venv module, and the internet.</source>
        <translation>처음 사용할 때는 venv 모듈이 있는 Python 3.10 이상과 인터넷이 필요합니다.</translation>
    </message>
    <message>
        <source>The first: %1</source>
        <translation>첫 번째: %1</translation>
    </message>
    <message>
        <source>The folder %1 holds no weights.onnx, model.onnx, onnx/model.onnx or %2.</source>
        <translation>%1 폴더에 weights.onnx, model.onnx, onnx/model.onnx, %2 중 어느 것도 없습니다.</translation>
    </message>
    <message>
        <source>The folder for the results.</source>
        <translation>The folder for the results.</translation>
    </message>
    <message>
        <source>The format &apos;%1&apos; needs boxes, but the output &apos;%2&apos; is a classifier&apos;s.</source>
        <translation>&apos;%1&apos; 형식에는 박스가 필요한데 &apos;%2&apos; 출력은 분류 모델의 결과입니다.</translation>
    </message>
    <message>
        <source>The format &apos;yolo&apos; writes them, into `images`.</source>
        <translation>“YOLO 데이터셋” 형식은 이를 `images` 폴더에 저장합니다.</translation>
    </message>
    <message>
        <source>The format of saved images.</source>
        <translation>The format of saved images.</translation>
    </message>
    <message>
        <source>The format of the results.</source>
        <translation>The format of the results.</translation>
    </message>
    <message>
        <source>The formats &apos;counts&apos;, &apos;sorted&apos; and &apos;jsonl&apos; need no positions.</source>
        <translation>“이미지별 개수(CSV)”, “클래스별로 분류한 파일”, “행(JSONL)” 형식에는 위치가 필요 없습니다.</translation>
    </message>
    <message>
        <source>The formats are: %1.</source>
        <translation>사용할 수 있는 형식: %1.</translation>
    </message>
    <message>
        <source>The frame rate of raw H.264 and HEVC streams, if neither the stream nor its name gives one.</source>
        <translation>The frame rate of raw H.264 and HEVC streams, if neither the stream nor its name gives one.</translation>
    </message>
    <message>
        <source>The gap between events cannot be negative.</source>
        <translation>이벤트 사이 간격은 음수일 수 없습니다.</translation>
    </message>
    <message>
        <source>The hub&apos;s answer about %1 does not end.</source>
        <translation>%1에 대한 허브의 응답이 끝나지 않습니다.</translation>
    </message>
    <message>
        <source>The image has no pixels, so no model can run on it.</source>
        <translation>이미지에 픽셀이 없어 모델을 실행할 수 없습니다.</translation>
    </message>
    <message>
        <source>The input %1 does not exist.</source>
        <translation>입력(%1)이 없습니다.</translation>
    </message>
    <message>
        <source>The input has no video, so it has no frame rates to compare.</source>
        <translation>입력에 동영상이 없어 비교할 프레임 속도가 없습니다.</translation>
    </message>
    <message>
        <source>The input holds no video, so --save-video saves nothing.</source>
        <translation>입력에 동영상이 없어 “동영상 저장”으로 저장되는 것이 없습니다.</translation>
    </message>
    <message>
        <source>The input is among the images that this job would replace.</source>
        <translation>입력이 이 작업이 덮어쓸 이미지 중에 있습니다.</translation>
    </message>
    <message>
        <source>The inputs or outputs of model &apos;%1&apos; are not those of its architecture.</source>
        <translation>&apos;%1&apos; 모델의 입력이나 출력이 해당 아키텍처와 맞지 않습니다.</translation>
    </message>
    <message>
        <source>The job %1 is running</source>
        <translation>The job %1 is running</translation>
    </message>
    <message>
        <source>The job &apos;%1&apos; cannot be deleted.</source>
        <translation>&apos;%1&apos; 작업을 삭제할 수 없습니다.</translation>
    </message>
    <message>
        <source>The job &apos;%1&apos; has %2.</source>
        <translation>&apos;%1&apos; 작업과 맞지 않습니다(%2).</translation>
    </message>
    <message>
        <source>The job &apos;%1&apos; is already running.</source>
        <translation>&apos;%1&apos; 작업이 이미 실행 중입니다.</translation>
    </message>
    <message>
        <source>The job &apos;%1&apos; is not queued.</source>
        <translation>&apos;%1&apos; 작업은 대기 중이 아닙니다.</translation>
    </message>
    <message>
        <source>The job &apos;%1&apos; is suspended, as by Ctrl-Z.</source>
        <translation>&apos;%1&apos; 작업이 Ctrl-Z 등으로 정지되어 있습니다.</translation>
    </message>
    <message>
        <source>The job &apos;%1&apos; is unfinished, and its results are no longer in %2.</source>
        <translation>&apos;%1&apos; 작업이 끝나지 않았는데 그 결과가 %2 폴더에 없습니다.</translation>
    </message>
    <message>
        <source>The job &apos;%1&apos; was split for another scheduler.</source>
        <translation>&apos;%1&apos; 작업은 다른 스케줄러용으로 분할되었습니다.</translation>
    </message>
    <message>
        <source>The job and the labels have no class in common.</source>
        <translation>작업과 라벨에 공통된 클래스가 없습니다.</translation>
    </message>
    <message>
        <source>The job came close to its limit of %1.</source>
        <translation>작업이 한도(%1)에 가까워졌습니다.</translation>
    </message>
    <message>
        <source>The job continues with the version of the template that it began with.</source>
        <translation>작업은 시작할 때의 템플릿 버전으로 계속됩니다.</translation>
    </message>
    <message>
        <source>The job crashed (%1).</source>
        <translation>작업이 비정상 종료되었습니다(%1).</translation>
    </message>
    <message>
        <source>The job found: %1.</source>
        <translation>작업이 찾은 클래스: %1.</translation>
    </message>
    <message>
        <source>The job had %1 failure(s): see failures.jsonl.</source>
        <translation>작업에 실패 %1건이 있었습니다. failures.jsonl을 확인하세요.</translation>
    </message>
    <message>
        <source>The job had %1: see failures.jsonl.</source>
        <translation>작업에 %1이 있었습니다. failures.jsonl을 확인하세요.</translation>
    </message>
    <message>
        <source>The job has inputs left.</source>
        <translation>아직 처리하지 않은 파일이 있습니다.</translation>
    </message>
    <message>
        <source>The job has no input.</source>
        <translation>작업에 입력이 없습니다.</translation>
    </message>
    <message>
        <source>The job has no rows yet, so there is nothing to export.</source>
        <translation>아직 결과가 없어 내보낼 내용이 없습니다.</translation>
    </message>
    <message>
        <source>The job has no rows yet, so there is nothing to score.</source>
        <translation>아직 결과가 없어 평가할 내용이 없습니다.</translation>
    </message>
    <message>
        <source>The job is done.</source>
        <translation>작업이 완료되었습니다.</translation>
    </message>
    <message>
        <source>The job is no longer waiting, and stays as it is.</source>
        <translation>작업이 더 이상 대기 중이 아니어서 그대로 둡니다.</translation>
    </message>
    <message>
        <source>The job is paused.</source>
        <translation>작업이 일시 정지되었습니다.</translation>
    </message>
    <message>
        <source>The job keeps crashing (%1).</source>
        <translation>작업이 계속 비정상 종료됩니다(%1).</translation>
    </message>
    <message>
        <source>The job runs on the CPU.</source>
        <translation>작업을 CPU에서 실행합니다.</translation>
    </message>
    <message>
        <source>The job store %1 was written by a newer Framemill (its version is %2, this one reads up to %3).</source>
        <translation>작업 저장소(%1)는 더 새로운 Framemill이 기록했습니다(저장소 버전 %2, 읽을 수 있는 버전 %3 이하).</translation>
    </message>
    <message>
        <source>The job waits for the %1 of %2.</source>
        <translation>작업이 %2의 %1 처리를 기다립니다.</translation>
    </message>
    <message>
        <source>The job was aborted.</source>
        <translation>작업이 중단되었습니다.</translation>
    </message>
    <message>
        <source>The job was interrupted.</source>
        <translation>작업이 비정상 종료되었습니다.</translation>
    </message>
    <message>
        <source>The job was split by Framemill %1, and this is %2.</source>
        <translation>작업을 분할한 Framemill은 %1, 이 Framemill은 %2입니다.</translation>
    </message>
    <message>
        <source>The job&apos;s Workflow may hold secrets, so it is not in the output folder.</source>
        <translation>작업의 Workflow에 비밀 값이 있을 수 있어 출력 폴더에 두지 않았습니다.</translation>
    </message>
    <message>
        <source>The job&apos;s batch has expired or was deleted, and with it the list %1.</source>
        <translation>작업의 배치가 만료되었거나 삭제되어 %1 목록도 없어졌습니다.</translation>
    </message>
    <message>
        <source>The job&apos;s output folder</source>
        <translation>The job&apos;s output folder</translation>
    </message>
    <message>
        <source>The job&apos;s results would be the batch &apos;%1&apos;, which exists already.</source>
        <translation>작업 결과가 될 &apos;%1&apos; 배치가 이미 있습니다.</translation>
    </message>
    <message>
        <source>The job&apos;s rows are no longer in %1 as it wrote them, so it cannot go on.</source>
        <translation>작업의 행이 %1에 기록한 그대로 남아 있지 않아 계속할 수 없습니다.</translation>
    </message>
    <message>
        <source>The job&apos;s rows hold no boxes, so none can be added.</source>
        <translation>작업의 결과에 박스가 없어 박스를 추가할 수 없습니다.</translation>
    </message>
    <message>
        <source>The labels are the pictures that were checked, and the model is scored uncorrected.</source>
        <translation>The labels are the pictures that were checked, and the model is scored uncorrected.</translation>
    </message>
    <message>
        <source>The labels have class numbers but no names, and were taken to number the classes as the model does.</source>
        <translation>라벨에 클래스 번호만 있고 이름이 없어 모델과 같은 번호를 쓴다고 가정했습니다.</translation>
    </message>
    <message>
        <source>The labels have class numbers only, and in the rows %1 is both &apos;%2&apos; and &apos;%3&apos;.</source>
        <translation>라벨에는 클래스 번호만 있는데, 결과에서 %1번은 &apos;%2&apos;이기도 하고 &apos;%3&apos;이기도 합니다.</translation>
    </message>
    <message>
        <source>The labels have no class &apos;%1&apos;.</source>
        <translation>라벨에 &apos;%1&apos; 클래스가 없습니다.</translation>
    </message>
    <message>
        <source>The labels have: %1.</source>
        <translation>라벨의 클래스: %1.</translation>
    </message>
    <message>
        <source>The library cannot hold both &apos;%1&apos; and &apos;%2&apos;.</source>
        <translation>라이브러리에 &apos;%1&apos; 모델과 &apos;%2&apos; 모델을 함께 둘 수 없습니다.</translation>
    </message>
    <message>
        <source>The library has &apos;%1&apos;, which is another name for &apos;%2&apos;.</source>
        <translation>라이브러리에 &apos;%2&apos; 모델의 다른 이름인 &apos;%1&apos; 모델이 있습니다.</translation>
    </message>
    <message>
        <source>The library has a model &apos;%1&apos; already.</source>
        <translation>라이브러리에 &apos;%1&apos; 모델이 이미 있습니다.</translation>
    </message>
    <message>
        <source>The library has no model &apos;%1&apos;.</source>
        <translation>라이브러리에 &apos;%1&apos; 모델이 없습니다.</translation>
    </message>
    <message>
        <source>The line &apos;%1&apos; lies wholly outside %2, which has %3 x %4 pixels, so nothing would be counted.</source>
        <translation>&apos;%1&apos; 선이 %2 파일(%3 x %4픽셀)을 완전히 벗어나 있어 아무것도 집계되지 않습니다.</translation>
    </message>
    <message>
        <source>The line &apos;%1&apos; lies wholly outside %2, which its step sees as %3 x %4 pixels, so nothing would be counted.</source>
        <translation>&apos;%1&apos; 선이 %2 파일(스텝이 받는 크기 %3 x %4픽셀)을 완전히 벗어나 있어 아무것도 집계되지 않습니다.</translation>
    </message>
    <message>
        <source>The line &apos;%1&apos; needs two different points.</source>
        <translation>&apos;%1&apos; 선에는 서로 다른 두 점이 필요합니다.</translation>
    </message>
    <message>
        <source>The map lacks %1 without a place on the ground.</source>
        <translation>지상 위치를 알 수 없어 지도에서 빠진 항목: %1.</translation>
    </message>
    <message>
        <source>The minimum confidence must be from 0 to 1, as in 0.5.</source>
        <translation>최저 신뢰도는 0.5처럼 0부터 1까지여야 합니다.</translation>
    </message>
    <message>
        <source>The model %1 cannot be opened.</source>
        <translation>%1 모델을 열 수 없습니다.</translation>
    </message>
    <message>
        <source>The model %1 cannot be read: the tensor &apos;%2&apos; %3.</source>
        <translation>%1 모델을 읽을 수 없습니다. &apos;%2&apos; 텐서: %3.</translation>
    </message>
    <message>
        <source>The model %1.</source>
        <translation>모델: %1.</translation>
    </message>
    <message>
        <source>The model does not name its classes, so they are numbered.</source>
        <translation>모델에 클래스 이름이 없어 번호를 씁니다.</translation>
    </message>
    <message>
        <source>The model does not say how its colours were normalised, so it gets ImageNet&apos;s.</source>
        <translation>모델에 색상 정규화 방법이 적혀 있지 않아 ImageNet 방식을 적용합니다.</translation>
    </message>
    <message>
        <source>The model does not say how pictures were resized for it, so it gets &apos;%1&apos;.</source>
        <translation>모델에 이미지 크기 조정 방법이 적혀 있지 않아 &apos;%1&apos; 방식을 적용합니다.</translation>
    </message>
    <message>
        <source>The model has two files that would be called %1.</source>
        <translation>모델에 이름이 %1인 파일이 두 개 생깁니다.</translation>
    </message>
    <message>
        <source>The model is made for another task.</source>
        <translation>다른 태스크용 모델입니다.</translation>
    </message>
    <message>
        <source>The model library in %1 has format %2, from a later release of Framemill.</source>
        <translation>%1 폴더의 모델 라이브러리는 더 새로운 Framemill의 형식(%2)입니다.</translation>
    </message>
    <message>
        <source>The model names its weights &apos;%1&apos;, by way of another folder.</source>
        <translation>모델이 다른 폴더를 거치는 &apos;%1&apos; 경로로 가중치를 가리킵니다.</translation>
    </message>
    <message>
        <source>The model&apos;s vectors for images and for texts differ in length.</source>
        <translation>모델의 이미지 벡터와 텍스트 벡터의 길이가 다릅니다.</translation>
    </message>
    <message>
        <source>The models do not fit.</source>
        <translation>모델이 메모리에 들어가지 않습니다.</translation>
    </message>
    <message>
        <source>The most machines or GPUs that work at once.</source>
        <translation>The most machines or GPUs that work at once.</translation>
    </message>
    <message>
        <source>The name &apos;%1&apos; is taken.</source>
        <translation>&apos;%1&apos; 이름은 이미 사용 중입니다.</translation>
    </message>
    <message>
        <source>The names of the classes are from %1.</source>
        <translation>클래스 이름은 %1 파일에서 가져왔습니다.</translation>
    </message>
    <message>
        <source>The new one needs a new job.</source>
        <translation>새 모델을 쓰려면 새 작업이 필요합니다.</translation>
    </message>
    <message>
        <source>The number of images in a chunk, which is one square of the window&apos;s progress map.</source>
        <translation>The number of images in a chunk, which is one square of the window&apos;s progress map.</translation>
    </message>
    <message>
        <source>The number of images that each task gets, on a cluster or with several GPUs.</source>
        <translation>The number of images that each task gets, on a cluster or with several GPUs.</translation>
    </message>
    <message>
        <source>The object &apos;%1&apos; is not counted, so it is in no event.</source>
        <translation>&apos;%1&apos; 객체는 집계되지 않으므로 어느 이벤트에도 속하지 않습니다.</translation>
    </message>
    <message>
        <source>The old rows of %1 stay until the job can read them again.</source>
        <translation>%1의 이전 행은 작업이 다시 읽을 수 있을 때까지 남겨 둡니다.</translation>
    </message>
    <message>
        <source>The other formats have them.</source>
        <translation>다른 형식에는 들어갑니다.</translation>
    </message>
    <message>
        <source>The output &apos;%1&apos; is written as &apos;%2&apos;, because its rows have a key of that name already.</source>
        <translation>행에 같은 이름의 키가 이미 있어 &apos;%1&apos; 출력은 &apos;%2&apos; 이름으로 기록됩니다.</translation>
    </message>
    <message>
        <source>The output is the input, which Framemill never writes to.</source>
        <translation>출력 폴더가 입력 폴더와 같습니다. Framemill은 입력 폴더에 쓰지 않습니다.</translation>
    </message>
    <message>
        <source>The output of model &apos;%1&apos; is not [batch, classes, height, width].</source>
        <translation>&apos;%1&apos; 모델의 출력이 [batch, classes, height, width] 형태가 아닙니다.</translation>
    </message>
    <message>
        <source>The output was not updated.</source>
        <translation>출력을 갱신하지 못했습니다.</translation>
    </message>
    <message>
        <source>The outputs of model &apos;%1&apos; do not start with the batch dimension.</source>
        <translation>&apos;%1&apos; 모델의 출력이 배치 차원으로 시작하지 않습니다.</translation>
    </message>
    <message>
        <source>The outputs of model &apos;%1&apos;, %2, do not fit the layout &apos;%3&apos;</source>
        <translation>&apos;%1&apos; 모델의 출력(%2)이 &apos;%3&apos; 레이아웃과 맞지 않습니다</translation>
    </message>
    <message>
        <source>The picture is %1 wide and %2 high.</source>
        <translation>The picture is %1 wide and %2 high.</translation>
    </message>
    <message>
        <source>The pictures of video frames are not files yet.</source>
        <translation>동영상 프레임의 이미지는 아직 파일로 저장되어 있지 않습니다.</translation>
    </message>
    <message>
        <source>The process %1 was stopped while it wrote to it.</source>
        <translation>%1번 프로세스가 기록하던 중에 정지되었습니다.</translation>
    </message>
    <message>
        <source>The references have more than 10 million lines.</source>
        <translation>The references have more than 10 million lines.</translation>
    </message>
    <message>
        <source>The references name no file.</source>
        <translation>The references name no file.</translation>
    </message>
    <message>
        <source>The repository %1 has too many files to look through.</source>
        <translation>%1 저장소는 파일이 너무 많아 살펴볼 수 없습니다.</translation>
    </message>
    <message>
        <source>The repository %1 holds no ONNX file %2.</source>
        <translation>%1 저장소에 %2 ONNX 파일이 없습니다.</translation>
    </message>
    <message>
        <source>The repository %1 holds no ONNX file.</source>
        <translation>%1 저장소에 ONNX 파일이 없습니다.</translation>
    </message>
    <message>
        <source>The repository %1 holds several ONNX files.</source>
        <translation>%1 저장소에 ONNX 파일이 여러 개 있습니다.</translation>
    </message>
    <message>
        <source>The request succeeded</source>
        <translation>The request succeeded</translation>
    </message>
    <message>
        <source>The request was made.</source>
        <translation>The request was made.</translation>
    </message>
    <message>
        <source>The rest should take about %1: restart the job with --max-runtime-seconds %2.</source>
        <translation>나머지는 약 %1 걸립니다. “Processing Timeout Hours”를 늘려 작업을 다시 시작하세요.</translation>
    </message>
    <message>
        <source>The results do not record the folder of %1.</source>
        <translation>결과에 %1 파일의 폴더가 기록되어 있지 않습니다.</translation>
    </message>
    <message>
        <source>The results file was missing, and is written again from the job&apos;s own copy.</source>
        <translation>결과 파일이 없어 작업의 사본에서 다시 기록합니다.</translation>
    </message>
    <message>
        <source>The results of the job &apos;%1&apos; are not in %2.</source>
        <translation>&apos;%1&apos; 작업의 결과가 %2 폴더에 없습니다.</translation>
    </message>
    <message>
        <source>The row would take more than 1 GiB as JSON.</source>
        <translation>이 행을 JSON으로 쓰면 1 GiB를 넘습니다.</translation>
    </message>
    <message>
        <source>The rows are scored with your corrections.</source>
        <translation>수정 사항을 반영한 결과로 평가합니다.</translation>
    </message>
    <message>
        <source>The rows have only totals for the line &apos;%1&apos;.</source>
        <translation>결과에 &apos;%1&apos; 선의 합계만 있습니다.</translation>
    </message>
    <message>
        <source>The rows have: %1.</source>
        <translation>결과에 있는 항목: %1.</translation>
    </message>
    <message>
        <source>The rows have: none.</source>
        <translation>결과에 그런 출력이 하나도 없습니다.</translation>
    </message>
    <message>
        <source>The rows hold no boxes to score.</source>
        <translation>결과에 평가할 박스가 없습니다.</translation>
    </message>
    <message>
        <source>The rows hold no detections or classes.</source>
        <translation>결과에 탐지 결과나 클래스가 없습니다.</translation>
    </message>
    <message>
        <source>The sample gave no result.</source>
        <translation>샘플에서 결과가 나오지 않았습니다.</translation>
    </message>
    <message>
        <source>The saved state of %1 cannot be restored, so the video is processed again from its start.</source>
        <translation>%1 파일의 저장된 상태를 복원할 수 없어 동영상을 처음부터 다시 처리합니다.</translation>
    </message>
    <message>
        <source>The server answered with status %1</source>
        <translation>서버가 상태 코드 %1번으로 응답했습니다</translation>
    </message>
    <message>
        <source>The server answered with status %1, a redirection, which is not followed</source>
        <translation>서버가 리디렉션(상태 %1)으로 응답했으며, 리디렉션은 따라가지 않습니다</translation>
    </message>
    <message>
        <source>The server is busy.</source>
        <translation>서버가 혼잡합니다.</translation>
    </message>
    <message>
        <source>The server sent an empty file</source>
        <translation>서버가 빈 파일을 보냈습니다</translation>
    </message>
    <message>
        <source>The server sent the wrong part of the file</source>
        <translation>서버가 파일의 다른 부분을 보냈습니다</translation>
    </message>
    <message>
        <source>The sink is disabled.</source>
        <translation>The sink is disabled.</translation>
    </message>
    <message>
        <source>The state of the job &apos;%1&apos; is %2.</source>
        <translation>&apos;%1&apos; 작업의 상태는 %2입니다.</translation>
    </message>
    <message>
        <source>The system has no memory left.</source>
        <translation>시스템에 남은 메모리가 없습니다.</translation>
    </message>
    <message>
        <source>The task sees none of its inputs in %1.</source>
        <translation>태스크가 %1 폴더에서 입력을 하나도 찾지 못했습니다.</translation>
    </message>
    <message>
        <source>The tasks ended three times without doing any work.</source>
        <translation>태스크가 아무것도 처리하지 못하고 세 번 종료되었습니다.</translation>
    </message>
    <message>
        <source>The tasks have ended with %1 left.</source>
        <translation>태스크가 종료되었습니다. 남은 분량: %1.</translation>
    </message>
    <message>
        <source>The templates count-crossings and time-in-zone have them.</source>
        <translation>count-crossings와 time-in-zone 템플릿에 이 출력이 있습니다.</translation>
    </message>
    <message>
        <source>The text that begins &apos;%1&apos; has %2 tokens, and the model takes %3.</source>
        <translation>&apos;%1…&apos; 텍스트의 토큰은 %2개인데 모델은 %3개까지 받습니다.</translation>
    </message>
    <message>
        <source>The timeout of %1 ran out with %2.</source>
        <translation>타임아웃(%1)이 지났습니다(%2).</translation>
    </message>
    <message>
        <source>The times of %1 video(s) are shown as stored, and may be local time or UTC.</source>
        <translation>동영상 %1개의 시각은 저장된 그대로 표시하며, 현지 시각일 수도 UTC일 수도 있습니다.</translation>
    </message>
    <message>
        <source>The times of %1 video(s) are stored in UTC, and are shown in this computer&apos;s time zone.</source>
        <translation>동영상 %1개의 시각은 UTC로 저장되어 있어 이 컴퓨터의 시간대로 표시합니다.</translation>
    </message>
    <message>
        <source>The unfinished job &apos;%1&apos; needs it.</source>
        <translation>끝나지 않은 &apos;%1&apos; 작업에 필요합니다.</translation>
    </message>
    <message>
        <source>The unfinished job &apos;%1&apos; needs its results.</source>
        <translation>끝나지 않은 &apos;%1&apos; 작업에 이 결과가 필요합니다.</translation>
    </message>
    <message>
        <source>The value is that of %1: change it in the Workflow&apos;s parameters.</source>
        <translation>이 값은 %1의 값이므로 Workflow의 파라미터에서 바꾸세요.</translation>
    </message>
    <message>
        <source>The video&apos;s saved state cannot be read: %1</source>
        <translation>동영상의 저장된 상태를 읽을 수 없습니다: %1</translation>
    </message>
    <message>
        <source>The webhook was not notified.</source>
        <translation>웹훅에 알리지 못했습니다.</translation>
    </message>
    <message>
        <source>The work was stopped.</source>
        <translation>처리를 중지했습니다.</translation>
    </message>
    <message>
        <source>The zone &apos;%1&apos; lies wholly outside %2, which has %3 x %4 pixels, so nothing would be counted.</source>
        <translation>&apos;%1&apos; 구역이 %2 파일(%3 x %4픽셀)을 완전히 벗어나 있어 아무것도 집계되지 않습니다.</translation>
    </message>
    <message>
        <source>The zone &apos;%1&apos; lies wholly outside %2, which its step sees as %3 x %4 pixels, so nothing would be counted.</source>
        <translation>&apos;%1&apos; 구역이 %2 파일(스텝이 받는 크기 %3 x %4픽셀)을 완전히 벗어나 있어 아무것도 집계되지 않습니다.</translation>
    </message>
    <message>
        <source>The zone &apos;%1&apos; needs three points or more.</source>
        <translation>&apos;%1&apos; 구역에는 점이 세 개 이상 필요합니다.</translation>
    </message>
    <message>
        <source>Their `position_of` says so.</source>
        <translation>`position_of`에 그렇게 표시됩니다.</translation>
    </message>
    <message>
        <source>Their positions were left out.</source>
        <translation>위치는 제외했습니다.</translation>
    </message>
    <message>
        <source>Then try again.</source>
        <translation>그런 다음 다시 시도하세요.</translation>
    </message>
    <message>
        <source>There are no labels to score the job against.</source>
        <translation>There are no labels to score the job against.</translation>
    </message>
    <message>
        <source>There is a Workflow named &apos;%1&apos; already.</source>
        <translation>이름이 &apos;%1&apos;인 Workflow가 이미 있습니다.</translation>
    </message>
    <message>
        <source>There is a job &apos;%1&apos; already, with its results in %2.</source>
        <translation>&apos;%1&apos; 작업이 이미 있으며 결과는 %2 폴더에 있습니다.</translation>
    </message>
    <message>
        <source>There is no GPU %1: this machine shows %2, counted from 0.</source>
        <translation>%1번 GPU가 없습니다. 이 머신의 GPU 수는 %2개이며 번호는 0부터 셉니다.</translation>
    </message>
    <message>
        <source>There is no batch &apos;%1&apos; in %2, or it has expired.</source>
        <translation>%2 폴더에 &apos;%1&apos; 배치가 없거나 만료되었습니다.</translation>
    </message>
    <message>
        <source>There is no decoder for the codec of %1 (%2).</source>
        <translation>%1 파일의 코덱(%2)을 지원하는 디코더가 없습니다.</translation>
    </message>
    <message>
        <source>There is no format &apos;%1&apos;.</source>
        <translation>&apos;%1&apos; 형식이 없습니다.</translation>
    </message>
    <message>
        <source>There is no home folder.</source>
        <translation>홈 폴더가 없습니다.</translation>
    </message>
    <message>
        <source>There is no job &apos;%1&apos; in %2.</source>
        <translation>%2 폴더에 &apos;%1&apos; 작업이 없습니다.</translation>
    </message>
    <message>
        <source>There is no key &apos;%1&apos;.</source>
        <translation>&apos;%1&apos; 키가 없습니다.</translation>
    </message>
    <message>
        <source>There is no language &apos;%1&apos;.</source>
        <translation>There is no language &apos;%1&apos;.</translation>
    </message>
    <message>
        <source>There is no manifest %1.</source>
        <translation>매니페스트가 없습니다(%1).</translation>
    </message>
    <message>
        <source>There is nothing to compare: the Workflow does not slice, and no video can be read.</source>
        <translation>Workflow가 슬라이스를 쓰지 않고 읽을 수 있는 동영상도 없어 비교할 것이 없습니다.</translation>
    </message>
    <message>
        <source>There may be several, or none.</source>
        <translation>There may be several, or none.</translation>
    </message>
    <message>
        <source>These distances contradict one another.</source>
        <translation>이 거리로는 사각형을 만들 수 없습니다.</translation>
    </message>
    <message>
        <source>These labelled classes were never found, and score 0: %1.</source>
        <translation>다음 라벨 클래스는 한 번도 찾지 못해 0점입니다: %1.</translation>
    </message>
    <message>
        <source>These results, like those of release 0.1.0, do not record which files were damaged or too dark.</source>
        <translation>릴리스 0.1.0의 결과처럼 이 결과에는 어느 파일이 손상되었거나 너무 어두웠는지 기록되어 있지 않습니다.</translation>
    </message>
    <message>
        <source>They can do whatever you can do on this computer.</source>
        <translation>They can do whatever you can do on this computer.</translation>
    </message>
    <message>
        <source>They cannot be compared.</source>
        <translation>비교할 수 없습니다.</translation>
    </message>
    <message>
        <source>They cannot be scored.</source>
        <translation>평가할 수 없습니다.</translation>
    </message>
    <message>
        <source>They fit unless the export padded, cropped or augmented it.</source>
        <translation>내보낼 때 여백 추가, 자르기, 증강을 하지 않았다면 위치가 맞습니다.</translation>
    </message>
    <message>
        <source>This format takes one output.</source>
        <translation>이 형식에는 출력을 하나만 쓸 수 있습니다.</translation>
    </message>
    <message>
        <source>This is what it has done so far.</source>
        <translation>지금까지 처리한 결과입니다.</translation>
    </message>
    <message>
        <source>This scores what it has done so far.</source>
        <translation>지금까지 처리한 결과를 평가합니다.</translation>
    </message>
    <message>
        <source>This shard has been tried too often.</source>
        <translation>이 샤드의 시도 횟수가 한도를 넘었습니다.</translation>
    </message>
    <message>
        <source>Those are run again on the CPU, which is much slower.</source>
        <translation>그런 이미지는 CPU에서 다시 실행하므로 훨씬 느립니다.</translation>
    </message>
    <message>
        <source>Those with boxes are: %1.</source>
        <translation>박스가 있는 출력: %1.</translation>
    </message>
    <message>
        <source>To compare slice sizes, use the template sahi.</source>
        <translation>슬라이스 크기를 비교하려면 sahi 템플릿을 사용하세요.</translation>
    </message>
    <message>
        <source>To count each object that passes, use a Workflow with a tracker, such as count-crossings.</source>
        <translation>지나가는 객체를 하나하나 세려면 count-crossings처럼 트래커가 있는 Workflow를 사용하세요.</translation>
    </message>
    <message>
        <source>To count it once, run the job on an orthomosaic of the photos.</source>
        <translation>한 번만 세려면 사진으로 만든 정사 모자이크에서 작업을 실행하세요.</translation>
    </message>
    <message>
        <source>To count maps apart, put them in folders of their own.</source>
        <translation>지도를 따로 집계하려면 폴더를 나누세요.</translation>
    </message>
    <message>
        <source>To count them once, remove the copies and run the job again with --overwrite, which keeps your corrections.</source>
        <translation>한 번만 세려면 사본을 지우고 모든 파일을 대상으로 작업을 다시 시작하세요. 수정한 내용은 유지됩니다.</translation>
    </message>
    <message>
        <source>To give one, set the clock of a photo, or of a folder of videos, to its start (counting --clock).</source>
        <translation>시각을 지정하려면 사진이나 동영상 폴더의 시작 시각을 “실제 시작 시각 또는 보정 시간”에 입력하세요.</translation>
    </message>
    <message>
        <source>To give times, set the folder&apos;s clock to its start (counting --clock).</source>
        <translation>시각을 지정하려면 폴더의 시작 시각을 “실제 시작 시각 또는 보정 시간”에 입력하세요.</translation>
    </message>
    <message>
        <source>To hide objects, use Blur Visualization or Pixelate Visualization.</source>
        <translation>객체를 가리려면 Blur Visualization이나 Pixelate Visualization을 사용하세요.</translation>
    </message>
    <message>
        <source>To keep both, choose another --output, or put the new files in a subfolder of their own.</source>
        <translation>둘 다 남기려면 다른 “출력 폴더”를 선택하거나 새 파일을 별도의 하위 폴더에 넣으세요.</translation>
    </message>
    <message>
        <source>To name them, set &quot;class_names&quot; in %1 to a list, or to &quot;coco&quot;, &quot;coco-91&quot; or &quot;imagenet&quot;.</source>
        <translation>이름을 붙이려면 %1 파일의 &quot;class_names&quot;를 목록이나 &quot;coco&quot;, &quot;coco-91&quot;, &quot;imagenet&quot;으로 설정하세요.</translation>
    </message>
    <message>
        <source>To process everything anew, pass --overwrite.</source>
        <translation>전부 새로 처리하려면 모든 파일을 대상으로 작업을 다시 시작하세요.</translation>
    </message>
    <message>
        <source>To redo the whole video, touch its file and run the job again.</source>
        <translation>동영상 전체를 다시 처리하려면 파일의 수정 시각을 갱신(touch)하고 작업을 다시 실행하세요.</translation>
    </message>
    <message>
        <source>To replace the results, pass --overwrite.</source>
        <translation>결과를 덮어쓰려면 모든 파일을 대상으로 작업을 다시 시작하세요.</translation>
    </message>
    <message>
        <source>To run without it, pass --machine-type cpu.</source>
        <translation>GPU 없이 실행하려면 “머신 유형”을 CPU로 바꾸세요.</translation>
    </message>
    <message>
        <source>To score one as a class of the labels, use --rename FOUND=LABELLED.</source>
        <translation>평가하려면 라벨의 클래스 이름을 모델과 같게 맞추세요.</translation>
    </message>
    <message>
        <source>To tell classes apart or to filter, add the `detections_in` and `detections_out` of line_counter@v2 to the Workflow&apos;s outputs.</source>
        <translation>클래스를 구분하거나 필터링하려면 line_counter@v2의 `detections_in`과 `detections_out`을 Workflow의 출력에 추가하세요.</translation>
    </message>
    <message>
        <source>To tell such files from empty ones, run the job again with --overwrite.</source>
        <translation>그런 파일을 빈 파일과 구별하려면 모든 파일을 대상으로 작업을 다시 시작하세요.</translation>
    </message>
    <message>
        <source>To use that, choose another --output or pass --overwrite.</source>
        <translation>현재 버전을 쓰려면 그 템플릿으로 새 작업을 만드세요.</translation>
    </message>
    <message>
        <source>Too many levels of symbolic links</source>
        <translation>심볼릭 링크가 너무 많이 이어져 있습니다</translation>
    </message>
    <message>
        <source>Too many open files</source>
        <translation>열린 파일이 너무 많습니다</translation>
    </message>
    <message>
        <source>Transcribe all text in this picture, in reading order, and keep its paragraphs.</source>
        <translation>Transcribe all text in this picture, in reading order, and keep its paragraphs.</translation>
    </message>
    <message>
        <source>Try &apos;sorted&apos; or &apos;csv&apos;.</source>
        <translation>“클래스별로 분류한 파일”이나 “탐지 결과(CSV)”를 사용하세요.</translation>
    </message>
    <message>
        <source>Try again later.</source>
        <translation>나중에 다시 시도하세요.</translation>
    </message>
    <message>
        <source>Try again.</source>
        <translation>다시 시도하세요.</translation>
    </message>
    <message>
        <source>Try one such as &apos;.2f&apos; or &apos;&gt;8&apos;.</source>
        <translation>&apos;.2f&apos;나 &apos;&gt;8&apos; 같은 서식을 사용하세요.</translation>
    </message>
    <message>
        <source>Turn it off.</source>
        <translation>이 설정을 끄세요.</translation>
    </message>
    <message>
        <source>Turn this setting off.</source>
        <translation>이 설정을 끄세요.</translation>
    </message>
    <message>
        <source>Unfinished shards: %1.</source>
        <translation>끝나지 않은 샤드: %1.</translation>
    </message>
    <message>
        <source>Unpack the archive first.</source>
        <translation>먼저 압축을 푸세요.</translation>
    </message>
    <message>
        <source>Unset it.</source>
        <translation>이 설정을 해제하세요.</translation>
    </message>
    <message>
        <source>Until the job is done, no video counts as empty.</source>
        <translation>작업이 끝나기 전에는 어떤 동영상도 빈 것으로 세지 않습니다.</translation>
    </message>
    <message>
        <source>Update Framemill, or pass another --data-dir.</source>
        <translation>Framemill을 업데이트하거나 FRAMEMILL_DATA_DIR 환경 변수에 다른 폴더를 지정하세요.</translation>
    </message>
    <message>
        <source>Update Framemill, or use another --data-dir.</source>
        <translation>Framemill을 업데이트하거나 FRAMEMILL_DATA_DIR 환경 변수에 다른 폴더를 지정하세요.</translation>
    </message>
    <message>
        <source>Use &apos;v2-%1&apos;, its successor of the same size.</source>
        <translation>같은 크기의 후속 모델인 &apos;v2-%1&apos; 모델을 사용하세요.</translation>
    </message>
    <message>
        <source>Use Find by Name (YOLO-World) and then Outline Boxes (SAM 2), in a video with a tracker between them.</source>
        <translation>Find by Name (YOLO-World) 다음에 Outline Boxes (SAM 2)를 사용하고, 동영상에서는 둘 사이에 트래커를 넣으세요.</translation>
    </message>
    <message>
        <source>Use Label Visualization: it has the same texts, positions and colours, and draws non-Latin scripts.</source>
        <translation>Label Visualization을 사용하세요. 텍스트, 위치, 색상이 같고 한글 같은 비라틴 문자도 그립니다.</translation>
    </message>
    <message>
        <source>Use OpenAI or OpenAI-Compatible LLM, with VLM as Classifier for classes.</source>
        <translation>OpenAI나 OpenAI-Compatible LLM을 사용하고, 클래스가 필요하면 VLM as Classifier를 함께 쓰세요.</translation>
    </message>
    <message>
        <source>Use Property Definition for other results.</source>
        <translation>다른 결과에는 Property Definition을 사용하세요.</translation>
    </message>
    <message>
        <source>Use Webhook Sink with --allow-network, or act on the job&apos;s results.</source>
        <translation>“스텝의 네트워크 사용 허용”을 켜고 Webhook Sink를 쓰거나 작업 결과를 이용하세요.</translation>
    </message>
    <message>
        <source>Use `scontrol release`, or pause and resume the job.</source>
        <translation>`scontrol release`를 쓰거나 작업을 일시 정지했다가 재개하세요.</translation>
    </message>
    <message>
        <source>Use a Classification Model, or Embedding Model with Identify Outliers.</source>
        <translation>Classification Model을 쓰거나 Embedding Model과 Identify Outliers를 함께 사용하세요.</translation>
    </message>
    <message>
        <source>Use a Classification Model, or Template Matching.</source>
        <translation>Classification Model이나 Template Matching을 사용하세요.</translation>
    </message>
    <message>
        <source>Use a classifier such as a ResNet or a ViT.</source>
        <translation>ResNet이나 ViT 같은 분류 모델을 사용하세요.</translation>
    </message>
    <message>
        <source>Use a keypoint detection model.</source>
        <translation>키포인트 탐지 모델을 사용하세요.</translation>
    </message>
    <message>
        <source>Use a keypoint model, or choose another point.</source>
        <translation>키포인트 모델을 사용하거나 다른 기준점을 선택하세요.</translation>
    </message>
    <message>
        <source>Use a later one, or give the points alone.</source>
        <translation>더 새로운 버전을 쓰거나 점만 지정하세요.</translation>
    </message>
    <message>
        <source>Use a name such as &apos;UTC&apos; or &apos;Asia/Seoul&apos;.</source>
        <translation>&apos;UTC&apos;나 &apos;Asia/Seoul&apos; 같은 이름을 사용하세요.</translation>
    </message>
    <message>
        <source>Use a plain name of up to 240 bytes, with no slash and no dot at its start.</source>
        <translation>Use a plain name of up to 240 bytes, with no slash and no dot at its start.</translation>
    </message>
    <message>
        <source>Use a segmentation model, or choose another anchor.</source>
        <translation>분할 모델을 사용하거나 다른 기준점을 선택하세요.</translation>
    </message>
    <message>
        <source>Use a segmentation model.</source>
        <translation>분할 모델을 사용하세요.</translation>
    </message>
    <message>
        <source>Use a smaller factor.</source>
        <translation>배율을 줄이세요.</translation>
    </message>
    <message>
        <source>Use an https:// or http:// URL.</source>
        <translation>Use an https:// or http:// URL.</translation>
    </message>
    <message>
        <source>Use another name.</source>
        <translation>Use another name.</translation>
    </message>
    <message>
        <source>Use another.</source>
        <translation>다른 이름을 사용하세요.</translation>
    </message>
    <message>
        <source>Use create-batch-of-%1.</source>
        <translation>Use create-batch-of-%1.</translation>
    </message>
    <message>
        <source>Use fewer different keys.</source>
        <translation>서로 다른 키의 수를 줄이세요.</translation>
    </message>
    <message>
        <source>Use fewer workers.</source>
        <translation>worker 수를 줄이세요.</translation>
    </message>
    <message>
        <source>Use larger slices or less overlap.</source>
        <translation>슬라이스를 키우거나 겹침을 줄이세요.</translation>
    </message>
    <message>
        <source>Use larger slices, less overlap or fewer levels of slices and crops.</source>
        <translation>슬라이스를 키우거나, 겹침을 줄이거나, 슬라이스와 크롭의 단계를 줄이세요.</translation>
    </message>
    <message>
        <source>Use letters, digits, &apos;-&apos;, &apos;_&apos; and &apos;.&apos;, as in my-model or my-project/3, without a file&apos;s extension.</source>
        <translation>my-model이나 my-project/3처럼 파일 확장자 없이 영문자, 숫자, &apos;-&apos;, &apos;_&apos;, &apos;.&apos;을 사용하세요.</translation>
    </message>
    <message>
        <source>Use letters, digits, _ and -.</source>
        <translation>영문자, 숫자, _, -를 사용하세요.</translation>
    </message>
    <message>
        <source>Use models of one kind.</source>
        <translation>같은 종류의 모델을 사용하세요.</translation>
    </message>
    <message>
        <source>Use no other names, and spell these exactly.</source>
        <translation>Use no other names, and spell these exactly.</translation>
    </message>
    <message>
        <source>Use one model for all frames.</source>
        <translation>모든 프레임에 같은 모델을 사용하세요.</translation>
    </message>
    <message>
        <source>Use one of &apos;%1&apos;.</source>
        <translation>&apos;%1&apos; 중 하나를 사용하세요.</translation>
    </message>
    <message>
        <source>Use one release on every machine, or split the job again.</source>
        <translation>모든 머신에서 같은 릴리스를 쓰거나 작업을 다시 분할하세요.</translation>
    </message>
    <message>
        <source>Use only these GPUs, counted from 0.</source>
        <translation>Use only these GPUs, counted from 0.</translation>
    </message>
    <message>
        <source>Use process-%1-with-workflow.</source>
        <translation>Use process-%1-with-workflow.</translation>
    </message>
    <message>
        <source>Use smaller slices, or export the model with a longer list.</source>
        <translation>더 작은 슬라이스를 쓰거나 최대 개수를 늘려 모델을 내보내세요.</translation>
    </message>
    <message>
        <source>Use smaller slices, or raise max_detections if that was the limit.</source>
        <translation>더 작은 슬라이스를 쓰거나, max_detections가 한도였다면 그 값을 높이세요.</translation>
    </message>
    <message>
        <source>Use the same on every machine.</source>
        <translation>모든 머신에서 같은 릴리스를 사용하세요.</translation>
    </message>
    <message>
        <source>Use the template sahi, or compare frame rates.</source>
        <translation>sahi 템플릿을 쓰거나 프레임 속도를 비교하세요.</translation>
    </message>
    <message>
        <source>Use up to 20 characters of a-z, 0-9, _ and -.</source>
        <translation>a-z, 0-9, _, - 문자를 20자까지 사용하세요.</translation>
    </message>
    <message>
        <source>Use up to 64 characters of a-z, 0-9, _ and -.</source>
        <translation>a-z, 0-9, _, - 문자를 64자까지 사용하세요.</translation>
    </message>
    <message>
        <source>Use “New job like this” to change it.</source>
        <translation>바꾸려면 “같은 설정으로 새 작업”을 사용하세요.</translation>
    </message>
    <message>
        <source>Very small objects need slices or crops.</source>
        <translation>아주 작은 객체에는 슬라이스나 크롭이 필요합니다.</translation>
    </message>
    <message>
        <source>Video FPS sub-sampling</source>
        <translation>Video FPS sub-sampling</translation>
    </message>
    <message>
        <source>Videos in one folder overlap in time, and their counts and minutes were added.</source>
        <translation>한 폴더의 동영상들이 시간상 겹쳐 개수와 시간을 합산했습니다.</translation>
    </message>
    <message>
        <source>Wait for it (show-job-details --wait), or pause it to get the rows that it has.</source>
        <translation>끝날 때까지 기다리거나, 지금까지의 행을 받으려면 일시 정지하세요.</translation>
    </message>
    <message>
        <source>Wait for it, or choose another place.</source>
        <translation>끝날 때까지 기다리거나 다른 위치를 선택하세요.</translation>
    </message>
    <message>
        <source>Wait for it, or pause or abort it.</source>
        <translation>끝날 때까지 기다리거나 일시 정지 또는 중단하세요.</translation>
    </message>
    <message>
        <source>Wait for it, stop it, or choose another --output.</source>
        <translation>끝날 때까지 기다리거나, 멈추거나, 다른 “출력 폴더”를 선택하세요.</translation>
    </message>
    <message>
        <source>Wait for it.</source>
        <translation>끝날 때까지 기다리세요.</translation>
    </message>
    <message>
        <source>Waiting %1, as it asks.</source>
        <translation>서버의 요청에 따라 %1 동안 기다립니다.</translation>
    </message>
    <message>
        <source>Waiting for %1, whose disk does not answer.</source>
        <translation>디스크가 응답하지 않아 기다리는 중입니다(%1).</translation>
    </message>
    <message>
        <source>Waiting for the GPU to start.</source>
        <translation>GPU가 시작되기를 기다리는 중입니다.</translation>
    </message>
    <message>
        <source>Waiting for the job store %1.</source>
        <translation>작업 저장소(%1)를 기다리는 중입니다.</translation>
    </message>
    <message>
        <source>Webhook Sink uses the network.</source>
        <translation>Webhook Sink는 네트워크를 사용합니다.</translation>
    </message>
    <message>
        <source>What a job has saved is in the parts image-outputs and video-outputs of its processing batch.</source>
        <translation>작업이 저장한 파일은 processing 배치의 image-outputs와 video-outputs 부분에 있습니다.</translation>
    </message>
    <message>
        <source>What failed has no rows.</source>
        <translation>실패한 항목은 결과에 없습니다.</translation>
    </message>
    <message>
        <source>What is counted is objects, events or individuals, and not &apos;%1&apos;.</source>
        <translation>집계 단위는 objects, events, individuals 중 하나여야 하는데 &apos;%1&apos;입니다.</translation>
    </message>
    <message>
        <source>What they print is in %1.</source>
        <translation>태스크의 출력은 %1 폴더에 있습니다.</translation>
    </message>
    <message>
        <source>What was downloaded is kept for the next try.</source>
        <translation>이미 받은 내용은 다음 시도를 위해 남겨 둡니다.</translation>
    </message>
    <message>
        <source>Which classes does this picture show?</source>
        <translation>Which classes does this picture show?</translation>
    </message>
    <message>
        <source>Which one class fits this picture best?</source>
        <translation>Which one class fits this picture best?</translation>
    </message>
    <message>
        <source>With SBATCH_CLUSTERS, squeue would not find the job&apos;s tasks.</source>
        <translation>SBATCH_CLUSTERS를 쓰면 squeue가 작업의 태스크를 찾지 못합니다.</translation>
    </message>
    <message>
        <source>Write $inputs.NAME or $steps.STEP.OUTPUT.</source>
        <translation>$inputs.NAME이나 $steps.STEP.OUTPUT 형식으로 적으세요.</translation>
    </message>
    <message>
        <source>Write `names` as a list, or in lines such as `0: car`.</source>
        <translation>`names`를 목록으로 적거나 `0: car` 같은 줄로 적으세요.</translation>
    </message>
    <message>
        <source>Write fewer or smaller values.</source>
        <translation>값의 수나 크기를 줄이세요.</translation>
    </message>
    <message>
        <source>Write fewer outputs, or filter them first.</source>
        <translation>출력을 줄이거나 먼저 필터링하세요.</translation>
    </message>
    <message>
        <source>Write it as %00.</source>
        <translation>%00으로 적으세요.</translation>
    </message>
    <message>
        <source>Write it as [[x, y], [x, y]].</source>
        <translation>[[x, y], [x, y]] 형식으로 적으세요.</translation>
    </message>
    <message>
        <source>Write it like --slurm-option partition=gpu.</source>
        <translation>partition=gpu처럼 적으세요.</translation>
    </message>
    <message>
        <source>Write it like 512M or 2G.</source>
        <translation>512M이나 2G처럼 적으세요.</translation>
    </message>
    <message>
        <source>Write its classes as `names: [car, bus]`.</source>
        <translation>클래스를 `names: [car, bus]`처럼 적으세요.</translation>
    </message>
    <message>
        <source>Write {{ and }} for the braces themselves.</source>
        <translation>중괄호 자체는 {{와 }}로 적으세요.</translation>
    </message>
    <message>
        <source>You can export it to ONNX where it was trained, and add that file.</source>
        <translation>학습한 환경에서 ONNX로 내보낸 뒤 그 파일을 추가해도 됩니다.</translation>
    </message>
    <message>
        <source>[[three means], [three deviations]]</source>
        <translation>[[평균 세 개], [표준편차 세 개]]</translation>
    </message>
    <message>
        <source>[height, width]</source>
        <translation>[높이, 너비]</translation>
    </message>
    <message>
        <source>[points, 3]</source>
        <translation>[점의 수, 3]</translation>
    </message>
    <message>
        <source>[points, values for each]</source>
        <translation>[점의 수, 점마다 값의 수]</translation>
    </message>
    <message>
        <source>`framemill batch-processing list-jobs` lists those that exist.</source>
        <translation>현재 작업은 “작업” 페이지에 있습니다.</translation>
    </message>
    <message>
        <source>`framemill blocks` lists them all.</source>
        <translation>모든 블록은 “스텝 추가”에서 볼 수 있습니다.</translation>
    </message>
    <message>
        <source>`framemill data-staging list-batches` lists those that exist.</source>
        <translation>현재 배치는 “Data Staging” 페이지에 있습니다.</translation>
    </message>
    <message>
        <source>`framemill models check` names the first layer at fault.</source>
        <translation>터미널에서 `framemill models check`를 실행하면 처음 문제가 생긴 레이어를 알 수 있습니다.</translation>
    </message>
    <message>
        <source>`framemill models check` names the layer.</source>
        <translation>터미널에서 `framemill models check`를 실행하면 해당 레이어를 알 수 있습니다.</translation>
    </message>
    <message>
        <source>`framemill models list` shows what it has.</source>
        <translation>라이브러리의 모델은 “모델” 페이지에 있습니다.</translation>
    </message>
    <message>
        <source>`framemill review OUT` and the export &apos;objects&apos; list them.</source>
        <translation>객체는 “검토” 탭에 있습니다.</translation>
    </message>
    <message>
        <source>`framemill workflows templates` lists the templates.</source>
        <translation>템플릿은 “Workflow” 페이지에 있습니다.</translation>
    </message>
    <message>
        <source>a &apos;{&apos; is never closed.</source>
        <translation>닫히지 않은 &apos;{&apos;가 있습니다.</translation>
    </message>
    <message>
        <source>a &apos;}&apos; closes nothing.</source>
        <translation>짝이 없는 &apos;}&apos;가 있습니다.</translation>
    </message>
    <message>
        <source>a Matplotlib palette needs at least one colour.</source>
        <translation>Matplotlib 팔레트에는 색상이 하나 이상 필요합니다.</translation>
    </message>
    <message>
        <source>a SIFT descriptor of 128 numbers</source>
        <translation>숫자 128개로 된 SIFT 기술자</translation>
    </message>
    <message>
        <source>a TIFF&apos;s bands, depth, alpha and nodata are heeded</source>
        <translation>TIFF의 밴드, 비트 깊이, 알파, nodata를 반영합니다</translation>
    </message>
    <message>
        <source>a batch job needs exactly one image input, but there is &apos;%1&apos;.</source>
        <translation>배치 작업에는 이미지 입력이 정확히 하나 필요한데 여러 개 있습니다: &apos;%1&apos;.</translation>
    </message>
    <message>
        <source>a batch job needs exactly one image input, but there is none.</source>
        <translation>배치 작업에는 이미지 입력이 정확히 하나 필요한데 하나도 없습니다.</translation>
    </message>
    <message>
        <source>a box should be followed by a score and a class</source>
        <translation>박스 뒤에 점수와 클래스가 와야 합니다</translation>
    </message>
    <message>
        <source>a box should have four values</source>
        <translation>박스에는 값이 네 개 있어야 합니다</translation>
    </message>
    <message>
        <source>a candidate has too few values</source>
        <translation>후보의 값이 너무 적습니다</translation>
    </message>
    <message>
        <source>a class of %1</source>
        <translation>클래스 %1</translation>
    </message>
    <message>
        <source>a classification</source>
        <translation>분류 결과</translation>
    </message>
    <message>
        <source>a colour such as &quot;#ff8000&quot;, [255, 128, 0] or &quot;WHITE&quot;</source>
        <translation>&quot;#ff8000&quot;, [255, 128, 0], &quot;WHITE&quot; 같은 색상</translation>
    </message>
    <message>
        <source>a focal length cannot be 0.</source>
        <translation>초점 거리는 0일 수 없습니다.</translation>
    </message>
    <message>
        <source>a group needs at least one statement.</source>
        <translation>그룹에는 조건이 하나 이상 필요합니다.</translation>
    </message>
    <message>
        <source>a header holds a line break or a NUL.</source>
        <translation>헤더에 줄 바꿈이나 NUL 문자가 있습니다.</translation>
    </message>
    <message>
        <source>a heatmap needs frames of one size.</source>
        <translation>히트맵은 프레임의 크기가 모두 같아야 합니다.</translation>
    </message>
    <message>
        <source>a keypoint&apos;s class_id must be from 0 to %1, but is %2.</source>
        <translation>키포인트의 class_id는 0부터 %1까지여야 하는데 %2입니다.</translation>
    </message>
    <message>
        <source>a later release of Framemill wrote it.</source>
        <translation>더 새로운 Framemill이 기록한 것입니다.</translation>
    </message>
    <message>
        <source>a line has two ends.</source>
        <translation>선의 끝점은 두 개입니다.</translation>
    </message>
    <message>
        <source>a line needs two different points, as [[x, y], [x, y]].</source>
        <translation>선에는 [[x, y], [x, y]] 형식의 서로 다른 두 점이 필요합니다.</translation>
    </message>
    <message>
        <source>a list</source>
        <translation>목록</translation>
    </message>
    <message>
        <source>a list of names</source>
        <translation>이름 목록</translation>
    </message>
    <message>
        <source>a list of names, &apos;coco&apos;, &apos;coco-91&apos; or &apos;imagenet&apos;</source>
        <translation>이름 목록, &apos;coco&apos;, &apos;coco-91&apos; 또는 &apos;imagenet&apos;</translation>
    </message>
    <message>
        <source>a list, a text, an object or detections</source>
        <translation>목록, 텍스트, 객체 또는 탐지 결과</translation>
    </message>
    <message>
        <source>a mask is too thin to have an outline.</source>
        <translation>너무 가늘어서 윤곽을 구할 수 없는 마스크가 있습니다.</translation>
    </message>
    <message>
        <source>a matrix needs nine numbers.</source>
        <translation>행렬에는 숫자 아홉 개가 필요합니다.</translation>
    </message>
    <message>
        <source>a number</source>
        <translation>숫자</translation>
    </message>
    <message>
        <source>a number below 2 to the power of 63</source>
        <translation>2의 63제곱보다 작은 숫자</translation>
    </message>
    <message>
        <source>a number, or [height, width]</source>
        <translation>숫자 또는 [높이, 너비]</translation>
    </message>
    <message>
        <source>a path needs at least one point.</source>
        <translation>경로에는 점이 하나 이상 필요합니다.</translation>
    </message>
    <message>
        <source>a picture of more than %1 megapixels is not sent.</source>
        <translation>%1메가픽셀이 넘는 이미지는 보내지 않습니다.</translation>
    </message>
    <message>
        <source>a point, [x, y]</source>
        <translation>점([x, y])</translation>
    </message>
    <message>
        <source>a polygon, [[x, y], ...]</source>
        <translation>다각형([[x, y], ...])</translation>
    </message>
    <message>
        <source>a range, [least, most]</source>
        <translation>범위([최솟값, 최댓값])</translation>
    </message>
    <message>
        <source>a rectangle with x_min &lt; x_max and y_min &lt; y_max</source>
        <translation>x_min &lt; x_max이고 y_min &lt; y_max인 직사각형</translation>
    </message>
    <message>
        <source>a request failed.</source>
        <translation>요청이 실패했습니다.</translation>
    </message>
    <message>
        <source>a score of %1</source>
        <translation>점수 %1</translation>
    </message>
    <message>
        <source>a selector starts with a dollar sign.</source>
        <translation>셀렉터는 달러 기호로 시작합니다.</translation>
    </message>
    <message>
        <source>a single value</source>
        <translation>단일 값</translation>
    </message>
    <message>
        <source>a step before it is not set up yet.</source>
        <translation>앞의 스텝이 아직 설정되지 않았습니다.</translation>
    </message>
    <message>
        <source>a step changed the picture&apos;s size without saying how.</source>
        <translation>한 스텝이 방법을 기록하지 않고 이미지 크기를 바꿨습니다.</translation>
    </message>
    <message>
        <source>a step squeezes the picture into a line.</source>
        <translation>한 스텝이 이미지를 선 하나로 찌그러뜨립니다.</translation>
    </message>
    <message>
        <source>a step, written $steps.NAME</source>
        <translation>$steps.NAME 형식의 스텝</translation>
    </message>
    <message>
        <source>a timestamp</source>
        <translation>타임스탬프</translation>
    </message>
    <message>
        <source>a trace</source>
        <translation>궤적</translation>
    </message>
    <message>
        <source>a value is nested more than %1 levels deep.</source>
        <translation>값의 중첩이 %1단계를 넘습니다.</translation>
    </message>
    <message>
        <source>a value is too large for a query: the limit is 8 million elements, 400,000 detections or 64 MB of text.</source>
        <translation>쿼리에 쓰기에는 값이 너무 큽니다. 한도는 요소 800만 개, 탐지 결과 400,000개, 텍스트 64 MB입니다.</translation>
    </message>
    <message>
        <source>a whole image has no centre of mass.</source>
        <translation>이미지 전체에는 무게 중심이 없습니다.</translation>
    </message>
    <message>
        <source>a whole number</source>
        <translation>정수</translation>
    </message>
    <message>
        <source>a whole number of at most 2147483647</source>
        <translation>2147483647 이하의 정수</translation>
    </message>
    <message>
        <source>a width or precision is above one million.</source>
        <translation>너비나 정밀도가 백만을 넘습니다.</translation>
    </message>
    <message>
        <source>a zone needs at least three corners.</source>
        <translation>구역에는 꼭짓점이 세 개 이상 필요합니다.</translation>
    </message>
    <message>
        <source>a zone needs at least three points.</source>
        <translation>구역에는 점이 세 개 이상 필요합니다.</translation>
    </message>
    <message>
        <source>a zone of at least three points</source>
        <translation>점이 세 개 이상인 구역</translation>
    </message>
    <message>
        <source>a zone&apos;s points must lie within %1 pixels of the image&apos;s top left corner.</source>
        <translation>구역의 점은 이미지 왼쪽 위 모서리에서 %1픽셀 안에 있어야 합니다.</translation>
    </message>
    <message>
        <source>also wants an input &apos;%1&apos;</source>
        <translation>&apos;%1&apos; 입력도 요구합니다</translation>
    </message>
    <message>
        <source>an answer could not be read, so its predictions are null.</source>
        <translation>읽을 수 없는 답변이 있어 그 예측은 null입니다.</translation>
    </message>
    <message>
        <source>an answer was cut off.</source>
        <translation>도중에 끊긴 답변이 있습니다.</translation>
    </message>
    <message>
        <source>an average blur must be at least 1 pixel wide.</source>
        <translation>평균 블러의 너비는 1픽셀 이상이어야 합니다.</translation>
    </message>
    <message>
        <source>an earlier release did not record it.</source>
        <translation>이전 릴리스에서는 이를 기록하지 않았습니다.</translation>
    </message>
    <message>
        <source>an image</source>
        <translation>이미지</translation>
    </message>
    <message>
        <source>an image cannot be sent as it is.</source>
        <translation>이미지는 그대로 보낼 수 없습니다.</translation>
    </message>
    <message>
        <source>an image of %1 x %2 pixels cannot be made.</source>
        <translation>%1 x %2픽셀 이미지는 만들 수 없습니다.</translation>
    </message>
    <message>
        <source>an image or slice filled the network&apos;s own list of objects, so objects may be missing.</source>
        <translation>네트워크 자체의 객체 목록을 가득 채운 이미지나 슬라이스가 있어 객체가 빠졌을 수 있습니다.</translation>
    </message>
    <message>
        <source>an image or slice reached max_detections (%1), so objects may be missing.</source>
        <translation>max_detections(%1)에 도달한 이미지나 슬라이스가 있어 객체가 빠졌을 수 있습니다.</translation>
    </message>
    <message>
        <source>an image size</source>
        <translation>이미지 크기</translation>
    </message>
    <message>
        <source>an image&apos;s sides must be from 1 to %1 pixels.</source>
        <translation>이미지의 각 변은 1부터 %1픽셀까지여야 합니다.</translation>
    </message>
    <message>
        <source>an object</source>
        <translation>JSON 객체</translation>
    </message>
    <message>
        <source>an object should have seven values</source>
        <translation>객체에는 값이 일곱 개 있어야 합니다</translation>
    </message>
    <message>
        <source>an object with &apos;%1&apos;</source>
        <translation>&apos;%1&apos; 항목이 있는 객체</translation>
    </message>
    <message>
        <source>an object would become too large to hold.</source>
        <translation>객체가 너무 커져 메모리에 담을 수 없습니다.</translation>
    </message>
    <message>
        <source>an output is neither float32, float16, int32, int64 nor bool</source>
        <translation>float32, float16, int32, int64, bool 중 어느 것도 아닌 출력이 있습니다</translation>
    </message>
    <message>
        <source>and %1 more</source>
        <translation>외 %1개</translation>
    </message>
    <message>
        <source>another definition or other models</source>
        <translation>정의나 모델이 다름</translation>
    </message>
    <message>
        <source>another id</source>
        <translation>ID가 다름</translation>
    </message>
    <message>
        <source>another input, %1</source>
        <translation>입력이 다름: %1</translation>
    </message>
    <message>
        <source>at %1: %2</source>
        <translation>%1 위치: %2</translation>
    </message>
    <message>
        <source>at least %1</source>
        <translation>%1 이상</translation>
    </message>
    <message>
        <source>at most %1</source>
        <translation>%1 이하</translation>
    </message>
    <message>
        <source>at most a million names</source>
        <translation>백만 개 이하의 이름</translation>
    </message>
    <message>
        <source>at most a million names in all</source>
        <translation>모두 합쳐 백만 개 이하의 이름</translation>
    </message>
    <message>
        <source>avoid buffer overrun</source>
        <translation>avoid buffer overrun</translation>
    </message>
    <message>
        <source>bad Huffman code</source>
        <translation>bad Huffman code</translation>
    </message>
    <message>
        <source>boxes in pixels</source>
        <translation>픽셀 단위의 박스</translation>
    </message>
    <message>
        <source>boxes that are decoded already</source>
        <translation>이미 디코딩된 박스</translation>
    </message>
    <message>
        <source>boxes that are no pairs of corners</source>
        <translation>두 꼭짓점으로 표현되지 않은 박스</translation>
    </message>
    <message>
        <source>boxes, scores or keypoints</source>
        <translation>박스, 점수 또는 키포인트</translation>
    </message>
    <message>
        <source>braces are nested more than two deep.</source>
        <translation>중괄호의 중첩이 2단계를 넘습니다.</translation>
    </message>
    <message>
        <source>bytes %1-%2/%3</source>
        <translation>bytes %1-%2/%3</translation>
    </message>
    <message>
        <source>camera motion compensation is not supported.</source>
        <translation>카메라 움직임 보정은 지원하지 않습니다.</translation>
    </message>
    <message>
        <source>cannot have the layout &apos;%1&apos;, since it gives %2</source>
        <translation>&apos;%1&apos; 레이아웃일 수 없습니다. 모델이 낸 값: %2</translation>
    </message>
    <message>
        <source>cannot tell whether %1 is more or less than %2.</source>
        <translation>두 값의 크기를 비교할 수 없습니다: %1, %2.</translation>
    </message>
    <message>
        <source>class scores</source>
        <translation>클래스 점수</translation>
    </message>
    <message>
        <source>colouring by TRACK</source>
        <translation>TRACK 기준 색칠</translation>
    </message>
    <message>
        <source>comparing images with texts</source>
        <translation>이미지와 텍스트 비교</translation>
    </message>
    <message>
        <source>custom Python blocks are not available.</source>
        <translation>사용자 정의 Python 블록을 사용할 수 없습니다.</translation>
    </message>
    <message>
        <source>damage is noticed that used to pass</source>
        <translation>예전에는 놓치던 손상을 찾아냅니다</translation>
    </message>
    <message>
        <source>declares an input or output of more than 16 axes or 2 billion values</source>
        <translation>축이 16개를 넘거나 값이 20억 개를 넘는 입력 또는 출력이 있습니다</translation>
    </message>
    <message>
        <source>decoding inputs</source>
        <translation>decoding inputs</translation>
    </message>
    <message>
        <source>does not say how many keypoints it has</source>
        <translation>키포인트 수가 적혀 있지 않습니다</translation>
    </message>
    <message>
        <source>does not say whether its logits want a softmax, as DETR&apos;s and YOLOS&apos;s do (&apos;detr&apos;), or a sigmoid, as those of RF-DETR, RT-DETR and D-FINE do (&apos;rf-detr&apos;)</source>
        <translation>로짓에 DETR, YOLOS처럼 softmax를 쓸지(&apos;detr&apos;), RF-DETR, RT-DETR, D-FINE처럼 sigmoid를 쓸지(&apos;rf-detr&apos;) 적혀 있지 않습니다</translation>
    </message>
    <message>
        <source>does not show how to read it</source>
        <translation>출력을 읽는 방법을 알 수 없습니다</translation>
    </message>
    <message>
        <source>does not take its input &apos;%1&apos; as a picture of floats or bytes</source>
        <translation>&apos;%1&apos; 입력을 실수나 바이트로 된 이미지로 받지 않습니다</translation>
    </message>
    <message>
        <source>dynamic mode needs objects.</source>
        <translation>dynamic 모드에는 객체가 필요합니다.</translation>
    </message>
    <message>
        <source>each box should have its scores</source>
        <translation>박스마다 점수가 있어야 합니다</translation>
    </message>
    <message>
        <source>each query should have a box and its logits</source>
        <translation>쿼리마다 박스와 로짓이 있어야 합니다</translation>
    </message>
    <message>
        <source>each query should have a mask</source>
        <translation>쿼리마다 마스크가 있어야 합니다</translation>
    </message>
    <message>
        <source>each query should have the same number of keypoints for each class</source>
        <translation>쿼리마다 클래스별 키포인트 수가 같아야 합니다</translation>
    </message>
    <message>
        <source>encoding video</source>
        <translation>encoding video</translation>
    </message>
    <message>
        <source>entry %1 needs a &apos;name&apos;, as text of up to %2 bytes.</source>
        <translation>%1번째 항목에 %2바이트 이하의 텍스트로 된 &apos;name&apos;이 필요합니다.</translation>
    </message>
    <message>
        <source>exit status %1</source>
        <translation>종료 코드 %1</translation>
    </message>
    <message>
        <source>expected %1, but got %2.</source>
        <translation>필요한 값: %1. 입력된 값: %2.</translation>
    </message>
    <message>
        <source>expected &apos;embedded&apos;, but got %1</source>
        <translation>필요한 값: &apos;embedded&apos;. 입력된 값: %1</translation>
    </message>
    <message>
        <source>expected &apos;own&apos; or &apos;parent&apos;, but got %1.</source>
        <translation>필요한 값: &apos;own&apos; 또는 &apos;parent&apos;. 입력된 값: %1.</translation>
    </message>
    <message>
        <source>expected JsonField, but got &apos;%1&apos;.</source>
        <translation>필요한 값: JsonField. 입력된 값: &apos;%1&apos;.</translation>
    </message>
    <message>
        <source>expected a list of up to %1 entries.</source>
        <translation>항목이 %1개 이하인 목록이 필요합니다.</translation>
    </message>
    <message>
        <source>expected a quality from 1 to 100.</source>
        <translation>품질은 1부터 100까지여야 합니다.</translation>
    </message>
    <message>
        <source>expected a whole number from 1 to 8, but got %1.</source>
        <translation>필요한 값: 1부터 8까지의 정수. 입력된 값: %1.</translation>
    </message>
    <message>
        <source>expected an image or a text, but got %1</source>
        <translation>이미지나 텍스트가 필요합니다. 입력된 값: %1</translation>
    </message>
    <message>
        <source>expected an object with a selector for each inner input.</source>
        <translation>내부 입력마다 셀렉터가 있는 JSON 객체가 필요합니다.</translation>
    </message>
    <message>
        <source>expected one of %1, but got &apos;%2&apos;.</source>
        <translation>필요한 값: %1 중 하나. 입력된 값: &apos;%2&apos;.</translation>
    </message>
    <message>
        <source>expected one of &apos;%1&apos;, but got %2.</source>
        <translation>필요한 값: &apos;%1&apos; 중 하나. 입력된 값: %2.</translation>
    </message>
    <message>
        <source>expected rows of numbers, all of one length.</source>
        <translation>길이가 모두 같은 숫자 행들이 필요합니다.</translation>
    </message>
    <message>
        <source>expected text from &quot;1.0&quot; to &quot;1.17.0&quot;, but got %1.</source>
        <translation>필요한 값: &quot;1.0&quot;부터 &quot;1.17.0&quot;까지의 텍스트. 입력된 값: %1.</translation>
    </message>
    <message>
        <source>expected text, but got %1.</source>
        <translation>필요한 값: 텍스트. 입력된 값: %1.</translation>
    </message>
    <message>
        <source>export FRAMEMILL_SECRETS=&apos;%1&apos;</source>
        <translation>export FRAMEMILL_SECRETS=&apos;%1&apos;</translation>
    </message>
    <message>
        <source>failed in the job, and went unscored.</source>
        <translation>작업에서 실패해 평가하지 않았습니다.</translation>
    </message>
    <message>
        <source>finding by name</source>
        <translation>이름으로 찾기</translation>
    </message>
    <message>
        <source>gives a class to every pixel, so its first class must be &apos;background&apos;</source>
        <translation>모든 픽셀에 클래스를 부여하므로 첫 클래스는 &apos;background&apos;여야 합니다</translation>
    </message>
    <message>
        <source>gives boxes as fractions of its input, and the layout &apos;%1&apos; has them in pixels</source>
        <translation>박스를 입력 크기에 대한 비율로 내지만 &apos;%1&apos; 레이아웃은 픽셀 단위입니다</translation>
    </message>
    <message>
        <source>got the labels of Roboflow&apos;s copy.</source>
        <translation>Roboflow 사본의 라벨을 사용했습니다.</translation>
    </message>
    <message>
        <source>had labels for another size, which were scaled to fit.</source>
        <translation>다른 크기의 라벨이어서 크기에 맞게 조정했습니다.</translation>
    </message>
    <message>
        <source>had no labels, and counted as showing nothing.</source>
        <translation>라벨이 없어 아무것도 없는 이미지로 셌습니다.</translation>
    </message>
    <message>
        <source>had no labels, and went unscored.</source>
        <translation>라벨이 없어 평가하지 않았습니다.</translation>
    </message>
    <message>
        <source>had no row in the job, and went unscored.</source>
        <translation>작업에 해당 행이 없어 평가하지 않았습니다.</translation>
    </message>
    <message>
        <source>has %1 classes, but the list of names has %2</source>
        <translation>클래스는 %1개인데 이름 목록에는 %2개가 있습니다</translation>
    </message>
    <message>
        <source>has a blank line among its names, or no name for class 0, and its outputs do not show whether that stands for a class</source>
        <translation>이름 목록에 빈 줄이 있거나 0번 클래스의 이름이 없는데, 그것이 클래스인지 출력만으로는 알 수 없습니다</translation>
    </message>
    <message>
        <source>has a member outside its folder, &apos;%1&apos;</source>
        <translation>폴더를 벗어나는 &apos;%1&apos; 항목이 있습니다</translation>
    </message>
    <message>
        <source>has a task that the layout &apos;%1&apos; cannot do</source>
        <translation>&apos;%1&apos; 레이아웃으로는 할 수 없는 태스크입니다</translation>
    </message>
    <message>
        <source>has an entry of more than 16 MiB in its metadata</source>
        <translation>메타데이터에 16 MiB가 넘는 항목이 있습니다</translation>
    </message>
    <message>
        <source>has an impossible location</source>
        <translation>저장 위치가 올바르지 않습니다</translation>
    </message>
    <message>
        <source>has an impossible offset</source>
        <translation>오프셋이 올바르지 않습니다</translation>
    </message>
    <message>
        <source>has an impossible shape</source>
        <translation>형태가 올바르지 않습니다</translation>
    </message>
    <message>
        <source>has another number of values than its shape needs</source>
        <translation>값의 개수가 형태와 맞지 않습니다</translation>
    </message>
    <message>
        <source>has folders nested too deeply</source>
        <translation>폴더의 중첩이 너무 깊습니다</translation>
    </message>
    <message>
        <source>has its %1 twice</source>
        <translation>%1 항목이 두 번 있습니다</translation>
    </message>
    <message>
        <source>has millions of parts</source>
        <translation>구성 요소가 수백만 개입니다</translation>
    </message>
    <message>
        <source>has more than %1 members</source>
        <translation>항목이 %1개를 넘습니다</translation>
    </message>
    <message>
        <source>has more than 10,000 inputs and outputs</source>
        <translation>입력과 출력이 10,000개를 넘습니다</translation>
    </message>
    <message>
        <source>has more than 100,000 nodes</source>
        <translation>노드가 100,000개를 넘습니다</translation>
    </message>
    <message>
        <source>has more than 16 GiB of weights</source>
        <translation>가중치가 16 GiB를 넘습니다</translation>
    </message>
    <message>
        <source>has no input</source>
        <translation>입력이 없습니다</translation>
    </message>
    <message>
        <source>has no input &apos;%1&apos;</source>
        <translation>&apos;%1&apos; 입력이 없습니다</translation>
    </message>
    <message>
        <source>has no output &apos;%1&apos;</source>
        <translation>&apos;%1&apos; 출력이 없습니다</translation>
    </message>
    <message>
        <source>has no results in %1.</source>
        <translation>%1 폴더에 결과가 없습니다.</translation>
    </message>
    <message>
        <source>has several inputs, and so needs a batch of 1 or a dynamic one</source>
        <translation>입력이 여러 개이므로 배치 크기가 1이거나 동적이어야 합니다</translation>
    </message>
    <message>
        <source>has two members in the place of &apos;%1&apos;</source>
        <translation>&apos;%1&apos; 위치에 항목이 두 개 있습니다</translation>
    </message>
    <message>
        <source>holds no ONNX file, but the checkpoint %1</source>
        <translation>ONNX 파일은 없고 %1 체크포인트가 있습니다</translation>
    </message>
    <message>
        <source>holds several models: %1</source>
        <translation>모델이 여러 개 있습니다: %1</translation>
    </message>
    <message>
        <source>holds the link &apos;%1&apos;</source>
        <translation>&apos;%1&apos; 링크가 들어 있습니다</translation>
    </message>
    <message>
        <source>in &apos;%1&apos;, %2</source>
        <translation>&apos;%1&apos;에서: %2</translation>
    </message>
    <message>
        <source>in prediction %1, %2</source>
        <translation>%1번 예측에서: %2</translation>
    </message>
    <message>
        <source>in: %1, out: %2</source>
        <translation>in: %1, out: %2</translation>
    </message>
    <message>
        <source>inner Workflows are nested more than 4 deep.</source>
        <translation>내부 Workflow의 중첩이 4단계를 넘습니다.</translation>
    </message>
    <message>
        <source>input &apos;%1&apos;</source>
        <translation>&apos;%1&apos; 입력</translation>
    </message>
    <message>
        <source>instance segmentation</source>
        <translation>인스턴스 분할</translation>
    </message>
    <message>
        <source>instead of RST</source>
        <translation>instead of RST</translation>
    </message>
    <message>
        <source>is an RT-DETR whose rows may end in class scores, as from older exporters (&apos;rt-detr&apos;), or in one score and a class (&apos;rt-detr-list&apos;)</source>
        <translation>RT-DETR이지만 행이 예전 내보내기 도구처럼 클래스별 점수로 끝나는지(&apos;rt-detr&apos;), 점수 하나와 클래스로 끝나는지(&apos;rt-detr-list&apos;) 알 수 없습니다</translation>
    </message>
    <message>
        <source>is in use by another command.</source>
        <translation>다른 명령이 사용 중입니다.</translation>
    </message>
    <message>
        <source>is kept in &apos;%1&apos;, outside the model&apos;s folder</source>
        <translation>모델 폴더 밖의 &apos;%1&apos; 파일에 저장되어 있습니다</translation>
    </message>
    <message>
        <source>is kept in &apos;%1&apos;, which cannot be read</source>
        <translation>저장된 &apos;%1&apos; 파일을 읽을 수 없습니다</translation>
    </message>
    <message>
        <source>is kept in &apos;%1&apos;, which is missing</source>
        <translation>저장된 &apos;%1&apos; 파일이 없습니다</translation>
    </message>
    <message>
        <source>is kept in &apos;%1&apos;, which is too short</source>
        <translation>저장된 &apos;%1&apos; 파일이 너무 짧습니다</translation>
    </message>
    <message>
        <source>is still %1.</source>
        <translation>아직 %1 상태입니다.</translation>
    </message>
    <message>
        <source>it belongs to another Workflow.</source>
        <translation>다른 Workflow의 것입니다.</translation>
    </message>
    <message>
        <source>it changed during the video.</source>
        <translation>동영상 도중에 값이 바뀌었습니다.</translation>
    </message>
    <message>
        <source>it changed while it was being read</source>
        <translation>읽는 도중에 파일이 바뀌었습니다</translation>
    </message>
    <message>
        <source>it changed while it was read</source>
        <translation>읽는 도중에 파일이 바뀌었습니다</translation>
    </message>
    <message>
        <source>it divides by zero.</source>
        <translation>0으로 나눕니다.</translation>
    </message>
    <message>
        <source>it does not answer</source>
        <translation>응답이 없습니다</translation>
    </message>
    <message>
        <source>it ends in the middle of a frame</source>
        <translation>파일이 프레임 중간에서 끝납니다</translation>
    </message>
    <message>
        <source>it ends inside its header</source>
        <translation>파일이 헤더 중간에서 끝납니다</translation>
    </message>
    <message>
        <source>it follows objects from frame to frame, but the parts that &apos;%1&apos; makes are new on every frame, so it would count nothing.</source>
        <translation>프레임을 따라 객체를 추적하는 스텝인데 &apos;%1&apos; 스텝이 만드는 조각은 프레임마다 새것이어서 아무것도 집계되지 않습니다.</translation>
    </message>
    <message>
        <source>it gathers the values of slices or crops, but gets a single value.</source>
        <translation>슬라이스나 크롭의 값을 모으는 필드인데 단일 값을 받습니다.</translation>
    </message>
    <message>
        <source>it gets %1, but &apos;%2&apos; gets %3.</source>
        <translation>이 필드가 받는 것은 %1인데 &apos;%2&apos; 필드가 받는 것은 %3입니다.</translation>
    </message>
    <message>
        <source>it has %1 numbers, and &apos;embedding_1&apos; %2.</source>
        <translation>숫자가 %1개인데 &apos;embedding_1&apos;에는 %2개 있습니다.</translation>
    </message>
    <message>
        <source>it has %1 texts, and the limit is %2.</source>
        <translation>텍스트가 %1개인데 한도는 %2개입니다.</translation>
    </message>
    <message>
        <source>it has more than %1 inputs and outputs.</source>
        <translation>입력과 출력이 %1개를 넘습니다.</translation>
    </message>
    <message>
        <source>it has more than 500 scans</source>
        <translation>스캔이 500개를 넘습니다</translation>
    </message>
    <message>
        <source>it has no &apos;run_function_code&apos;.</source>
        <translation>&apos;run_function_code&apos;가 없습니다.</translation>
    </message>
    <message>
        <source>it has no frames</source>
        <translation>프레임이 없습니다</translation>
    </message>
    <message>
        <source>it has no outputs.</source>
        <translation>출력이 없습니다.</translation>
    </message>
    <message>
        <source>it has no value.</source>
        <translation>값이 없습니다.</translation>
    </message>
    <message>
        <source>it has no video stream</source>
        <translation>영상 스트림이 없습니다</translation>
    </message>
    <message>
        <source>it has only control points.</source>
        <translation>지상 기준점만 있습니다.</translation>
    </message>
    <message>
        <source>it holds a line break or a character that no key has.</source>
        <translation>줄 바꿈이나 키에 쓰이지 않는 문자가 들어 있습니다.</translation>
    </message>
    <message>
        <source>it holds no picture</source>
        <translation>이미지가 들어 있지 않습니다</translation>
    </message>
    <message>
        <source>it is cut from a tilted or warped picture.</source>
        <translation>기울이거나 변형한 이미지에서 잘라 낸 것입니다.</translation>
    </message>
    <message>
        <source>it is cut off or damaged</source>
        <translation>파일이 잘렸거나 손상되었습니다</translation>
    </message>
    <message>
        <source>it is cut off.</source>
        <translation>도중에 잘렸습니다.</translation>
    </message>
    <message>
        <source>it is damaged at x = %1, y = %2</source>
        <translation>x = %1, y = %2 위치가 손상되었습니다</translation>
    </message>
    <message>
        <source>it is damaged.</source>
        <translation>손상되었습니다.</translation>
    </message>
    <message>
        <source>it is empty.</source>
        <translation>비어 있습니다.</translation>
    </message>
    <message>
        <source>it is missing, so this is no Workflow.</source>
        <translation>이 항목이 없으므로 Workflow가 아닙니다.</translation>
    </message>
    <message>
        <source>it is missing.</source>
        <translation>이 항목이 없습니다.</translation>
    </message>
    <message>
        <source>it is not available here.</source>
        <translation>여기서는 사용할 수 없습니다.</translation>
    </message>
    <message>
        <source>it is not numbers with spaces between them</source>
        <translation>공백으로 구분된 숫자가 아닙니다</translation>
    </message>
    <message>
        <source>it is part of a cycle: &apos;%1&apos; needs &apos;%2&apos;.</source>
        <translation>순환 연결입니다. &apos;%1&apos; 스텝에 필요한 스텝: &apos;%2&apos;.</translation>
    </message>
    <message>
        <source>it is required when confidence_mode is &apos;custom&apos;.</source>
        <translation>confidence_mode가 &apos;custom&apos;이면 필수 항목입니다.</translation>
    </message>
    <message>
        <source>it is required, and names the step&apos;s block.</source>
        <translation>스텝의 블록을 지정하는 필수 항목입니다.</translation>
    </message>
    <message>
        <source>it is required, and names what to write: $steps.STEP.OUTPUT.</source>
        <translation>기록할 내용을 $steps.STEP.OUTPUT 형식으로 지정하는 필수 항목입니다.</translation>
    </message>
    <message>
        <source>it is required, unless &apos;workflow_id&apos; names a saved Workflow.</source>
        <translation>&apos;workflow_id&apos;로 저장된 Workflow를 지정하지 않으면 필수 항목입니다.</translation>
    </message>
    <message>
        <source>it is required.</source>
        <translation>필수 항목입니다.</translation>
    </message>
    <message>
        <source>it lacks &apos;%1&apos;.</source>
        <translation>&apos;%1&apos; 항목이 없습니다.</translation>
    </message>
    <message>
        <source>it lacks one of the lists &apos;images&apos;, &apos;annotations&apos; and &apos;categories&apos;</source>
        <translation>&apos;images&apos;, &apos;annotations&apos;, &apos;categories&apos; 목록 중 빠진 것이 있습니다</translation>
    </message>
    <message>
        <source>it must be a width and a height, such as &apos;8.5,5.4&apos;.</source>
        <translation>&apos;8.5,5.4&apos;처럼 너비와 높이여야 합니다.</translation>
    </message>
    <message>
        <source>it must be an http or https address without a password or a query, such as http://localhost:8080/v1.</source>
        <translation>http://localhost:8080/v1처럼 비밀번호와 쿼리가 없는 http 또는 https 주소여야 합니다.</translation>
    </message>
    <message>
        <source>it must be empty, ALL, or an anchor such as BOTTOM_CENTER.</source>
        <translation>비워 두거나 ALL, 또는 BOTTOM_CENTER 같은 기준점이어야 합니다.</translation>
    </message>
    <message>
        <source>it must be known before the job starts, and %1 is not.</source>
        <translation>작업을 시작하기 전에 정해져야 하는 값인데 다음은 그렇지 않습니다: %1.</translation>
    </message>
    <message>
        <source>it must be less than &apos;max_tokens&apos;.</source>
        <translation>&apos;max_tokens&apos;보다 작아야 합니다.</translation>
    </message>
    <message>
        <source>it must come from the slices or crops of what &apos;%1&apos; gets, one level below it.</source>
        <translation>&apos;%1&apos; 필드가 받는 것보다 한 수준 아래인 슬라이스나 크롭에서 나온 값이어야 합니다.</translation>
    </message>
    <message>
        <source>it must not exceed state_ttl, after which an object is forgotten.</source>
        <translation>객체를 잊는 시점인 state_ttl보다 클 수 없습니다.</translation>
    </message>
    <message>
        <source>it must start with http:// or https://.</source>
        <translation>http:// 또는 https://로 시작해야 합니다.</translation>
    </message>
    <message>
        <source>it needs &apos;selector_types&apos; or &apos;value_types&apos;.</source>
        <translation>&apos;selector_types&apos;나 &apos;value_types&apos;가 필요합니다.</translation>
    </message>
    <message>
        <source>it needs a zone with exactly four corners.</source>
        <translation>꼭짓점이 정확히 네 개인 구역이 필요합니다.</translation>
    </message>
    <message>
        <source>it needs one name for each of &apos;classes&apos;.</source>
        <translation>&apos;classes&apos;의 항목마다 이름이 하나씩 필요합니다.</translation>
    </message>
    <message>
        <source>it needs your own key for %1.</source>
        <translation>%1에 쓸 사용자의 키가 필요합니다.</translation>
    </message>
    <message>
        <source>it printed: %1</source>
        <translation>출력한 내용: %1</translation>
    </message>
    <message>
        <source>it sends its pictures and texts to %1, on this computer.</source>
        <translation>이미지와 텍스트를 보내는 곳: %1(이 컴퓨터).</translation>
    </message>
    <message>
        <source>it sends its pictures and texts to %1.</source>
        <translation>이미지와 텍스트를 보내는 곳: %1.</translation>
    </message>
    <message>
        <source>it takes %1, but %2 gives %3.</source>
        <translation>필요한 종류는 %1인데 %2의 종류는 %3입니다.</translation>
    </message>
    <message>
        <source>it takes one value for all images, but %1 differs for each.</source>
        <translation>모든 이미지에 같은 값을 받는데 %1 값은 이미지마다 다릅니다.</translation>
    </message>
    <message>
        <source>it works on %1, but a flow-control step before it decides on %2.</source>
        <translation>이 스텝이 처리하는 것은 %1인데 앞의 흐름 제어 스텝이 판단하는 것은 %2입니다.</translation>
    </message>
    <message>
        <source>it would cut one image into more than %1 parts.</source>
        <translation>이미지 하나를 %1개가 넘는 조각으로 나누게 됩니다.</translation>
    </message>
    <message>
        <source>its Python code runs only with --allow-python.</source>
        <translation>Python 코드는 “코드 보기…”에서 읽고 허용해야 실행됩니다.</translation>
    </message>
    <message>
        <source>its Python process has ended, and all that it remembered of this video is lost.</source>
        <translation>Python 프로세스가 종료되어 이 동영상에 대해 기억하던 내용이 모두 사라졌습니다.</translation>
    </message>
    <message>
        <source>its code is over 1 MiB.</source>
        <translation>코드가 1 MiB를 넘습니다.</translation>
    </message>
    <message>
        <source>its confidences are multiplied by the objectness</source>
        <translation>신뢰도에 objectness를 곱합니다</translation>
    </message>
    <message>
        <source>its container is cut off or damaged</source>
        <translation>컨테이너가 잘렸거나 손상되었습니다</translation>
    </message>
    <message>
        <source>its container is unknown or its header is damaged</source>
        <translation>알 수 없는 컨테이너이거나 헤더가 손상되었습니다</translation>
    </message>
    <message>
        <source>its coordinate system is missing, or not tied to the earth.</source>
        <translation>좌표계가 없거나 지구 좌표와 연결되어 있지 않습니다.</translation>
    </message>
    <message>
        <source>its data is damaged</source>
        <translation>데이터가 손상되었습니다</translation>
    </message>
    <message>
        <source>its header gives no size</source>
        <translation>헤더에 크기가 없습니다</translation>
    </message>
    <message>
        <source>its header is damaged</source>
        <translation>헤더가 손상되었습니다</translation>
    </message>
    <message>
        <source>its keypoints have names</source>
        <translation>키포인트에 이름이 있습니다</translation>
    </message>
    <message>
        <source>its length changed from %1 to %2.</source>
        <translation>길이가 바뀌었습니다(%1 → %2).</translation>
    </message>
    <message>
        <source>its manifest has no &apos;inputs&apos;.</source>
        <translation>매니페스트에 &apos;inputs&apos;가 없습니다.</translation>
    </message>
    <message>
        <source>its objects come from pictures that were changed in different ways.</source>
        <translation>객체가 서로 다르게 변형된 이미지에서 나옵니다.</translation>
    </message>
    <message>
        <source>its outputs are read as its exporter means them</source>
        <translation>내보내기 도구가 의도한 대로 출력을 읽습니다</translation>
    </message>
    <message>
        <source>its pixel format changes midway</source>
        <translation>픽셀 형식이 도중에 바뀝니다</translation>
    </message>
    <message>
        <source>its pixel format is not supported</source>
        <translation>지원하지 않는 픽셀 형식입니다</translation>
    </message>
    <message>
        <source>its step has nothing to work on yet.</source>
        <translation>스텝에 아직 연결된 입력이 없습니다.</translation>
    </message>
    <message>
        <source>its step works on each slice or crop apart.</source>
        <translation>스텝이 슬라이스나 크롭을 하나씩 따로 처리합니다.</translation>
    </message>
    <message>
        <source>its step works on something that only the running job has.</source>
        <translation>스텝이 작업 실행 중에만 생기는 데이터를 처리합니다.</translation>
    </message>
    <message>
        <source>keyed by class numbers of up to a million</source>
        <translation>백만 이하의 클래스 번호를 키로 하는 객체</translation>
    </message>
    <message>
        <source>keypoint detection</source>
        <translation>키포인트 탐지</translation>
    </message>
    <message>
        <source>keypoints must be in pixels</source>
        <translation>키포인트는 픽셀 단위여야 합니다</translation>
    </message>
    <message>
        <source>labelled picture</source>
        <translation>labelled picture</translation>
    </message>
    <message>
        <source>lacks an output that the layout &apos;%1&apos; needs for its task</source>
        <translation>&apos;%1&apos; 레이아웃이 이 태스크에 필요로 하는 출력이 없습니다</translation>
    </message>
    <message>
        <source>leaves the shape of its input &apos;%1&apos; open, as %2</source>
        <translation>&apos;%1&apos; 입력의 형태가 정해져 있지 않습니다(%2)</translation>
    </message>
    <message>
        <source>less than %1</source>
        <translation>%1 미만</translation>
    </message>
    <message>
        <source>libcurl cannot start: %1.</source>
        <translation>libcurl을 시작할 수 없습니다: %1.</translation>
    </message>
    <message>
        <source>lists objects that may end in the class and the score (&apos;yolov7-list&apos;), or in the score and the class (&apos;yolo-nas-list&apos;)</source>
        <translation>객체 목록이 클래스와 점수 순으로 끝나는지(&apos;yolov7-list&apos;), 점수와 클래스 순으로 끝나는지(&apos;yolo-nas-list&apos;) 알 수 없습니다</translation>
    </message>
    <message>
        <source>lists the objects of all pictures together, and so needs a batch of 1 or a dynamic one</source>
        <translation>모든 이미지의 객체를 한 목록으로 내므로 배치 크기가 1이거나 동적이어야 합니다</translation>
    </message>
    <message>
        <source>looks like a YOLOv8 or YOLO11, but does not say what it finds</source>
        <translation>YOLOv8이나 YOLO11로 보이지만 태스크가 적혀 있지 않습니다</translation>
    </message>
    <message>
        <source>made of numbers from %1 to %2</source>
        <translation>%1부터 %2까지의 숫자</translation>
    </message>
    <message>
        <source>made of whole numbers</source>
        <translation>정수</translation>
    </message>
    <message>
        <source>make a link in</source>
        <translation>make a link in</translation>
    </message>
    <message>
        <source>may have wrong positions: no job.json beside the rows says whether the Workflow turned or warped its pictures.</source>
        <translation>위치가 틀릴 수 있습니다. 행 옆에 job.json이 없어 Workflow가 이미지를 회전하거나 변형했는지 알 수 없습니다.</translation>
    </message>
    <message>
        <source>merged detections do not know their image&apos;s size.</source>
        <translation>병합된 탐지 결과에는 이미지 크기 정보가 없습니다.</translation>
    </message>
    <message>
        <source>missing (rows are kept)</source>
        <translation>missing (rows are kept)</translation>
    </message>
    <message>
        <source>missing file</source>
        <translation>missing file</translation>
    </message>
    <message>
        <source>more than %1</source>
        <translation>%1 초과</translation>
    </message>
    <message>
        <source>moved or renamed</source>
        <translation>moved or renamed</translation>
    </message>
    <message>
        <source>must have a list as its &quot;files&quot;</source>
        <translation>&quot;files&quot;는 목록이어야 합니다</translation>
    </message>
    <message>
        <source>must have a text as its &quot;architecture&quot;</source>
        <translation>&quot;architecture&quot;는 텍스트여야 합니다</translation>
    </message>
    <message>
        <source>must name 1 to %1 &quot;networks&quot;, as in {&quot;encoder&quot;: &quot;encoder.onnx&quot;}</source>
        <translation>{&quot;encoder&quot;: &quot;encoder.onnx&quot;}처럼 &quot;networks&quot;를 1개부터 %1개까지 지정해야 합니다</translation>
    </message>
    <message>
        <source>must name files inside its folder, not %1</source>
        <translation>자기 폴더 안의 파일을 가리켜야 합니다(입력된 값: %1)</translation>
    </message>
    <message>
        <source>name the classes that the model was asked for.</source>
        <translation>모델에 요청한 클래스를 입력하세요.</translation>
    </message>
    <message>
        <source>names %1, which is missing.</source>
        <translation>필요한 %1 파일이 없습니다.</translation>
    </message>
    <message>
        <source>no capture time</source>
        <translation>촬영 시각이 없습니다</translation>
    </message>
    <message>
        <source>no date and time in the name or header</source>
        <translation>이름과 헤더에 날짜와 시각이 없습니다</translation>
    </message>
    <message>
        <source>no models folder was given</source>
        <translation>지정된 모델 폴더가 없습니다</translation>
    </message>
    <message>
        <source>no object of class &apos;%1&apos; was found.</source>
        <translation>&apos;%1&apos; 클래스의 객체를 찾지 못했습니다.</translation>
    </message>
    <message>
        <source>no picture was found in it</source>
        <translation>프레임을 찾지 못했습니다</translation>
    </message>
    <message>
        <source>no room is left for classes</source>
        <translation>클래스가 들어갈 자리가 없습니다</translation>
    </message>
    <message>
        <source>no saved Workflow has the id &apos;%1&apos;.</source>
        <translation>ID가 &apos;%1&apos;인 Workflow가 저장되어 있지 않습니다.</translation>
    </message>
    <message>
        <source>no skeleton is known for this model&apos;s keypoints.</source>
        <translation>이 모델의 키포인트에 맞는 골격을 알 수 없습니다.</translation>
    </message>
    <message>
        <source>not valid JSON at line %1, column %2: %3</source>
        <translation>%1행 %2열의 JSON이 올바르지 않습니다: %3</translation>
    </message>
    <message>
        <source>numbers its classes with COCO&apos;s own ids, which have gaps, so its names are &apos;coco-91&apos;</source>
        <translation>중간에 빈 번호가 있는 COCO 고유 ID를 클래스 번호로 쓰므로 이름 목록은 &apos;coco-91&apos;입니다</translation>
    </message>
    <message>
        <source>numbers of at least 1</source>
        <translation>1 이상의 숫자</translation>
    </message>
    <message>
        <source>object detection</source>
        <translation>객체 탐지</translation>
    </message>
    <message>
        <source>objects move too far between the sampled frames to be followed, so counts may be wrong.</source>
        <translation>샘플링한 프레임 사이에 객체가 너무 멀리 움직여 추적할 수 없으므로 개수가 틀릴 수 있습니다.</translation>
    </message>
    <message>
        <source>one detection</source>
        <translation>탐지 결과 하나</translation>
    </message>
    <message>
        <source>one object is there twice, in different coordinates.</source>
        <translation>한 객체가 서로 다른 좌표로 두 번 들어 있습니다.</translation>
    </message>
    <message>
        <source>one of &apos;%1&apos;</source>
        <translation>&apos;%1&apos; 중 하나</translation>
    </message>
    <message>
        <source>one of its texts is blank.</source>
        <translation>비어 있는 텍스트가 있습니다.</translation>
    </message>
    <message>
        <source>one value for each image</source>
        <translation>이미지마다 하나의 값</translation>
    </message>
    <message>
        <source>one value for each part that &apos;%1&apos; makes</source>
        <translation>&apos;%1&apos; 스텝이 만드는 조각마다 하나의 값</translation>
    </message>
    <message>
        <source>only florence-2 has &apos;%1&apos;.</source>
        <translation>&apos;%1&apos; 태스크는 florence-2에만 있습니다.</translation>
    </message>
    <message>
        <source>only one input may have &apos;is_dimensionality_reference&apos;.</source>
        <translation>&apos;is_dimensionality_reference&apos;는 입력 하나에만 지정할 수 있습니다.</translation>
    </message>
    <message>
        <source>only one of the two sets has %1.</source>
        <translation>두 묶음 중 하나에만 %1 정보가 있습니다.</translation>
    </message>
    <message>
        <source>only some of the agreed objects have masks.</source>
        <translation>합의된 객체 중 일부에만 마스크가 있습니다.</translation>
    </message>
    <message>
        <source>or coco, coco-91 or imagenet</source>
        <translation>or coco, coco-91 or imagenet</translation>
    </message>
    <message>
        <source>other parameters, model settings, frame rate or image options</source>
        <translation>파라미터, 모델 설정, 프레임 속도 또는 이미지 옵션이 다름</translation>
    </message>
    <message>
        <source>outlining boxes</source>
        <translation>박스의 윤곽 추출</translation>
    </message>
    <message>
        <source>pictures are resized for it as its publisher does</source>
        <translation>배포자와 같은 방식으로 이미지 크기를 조정합니다</translation>
    </message>
    <message>
        <source>pictures of more than 8 bits are stretched</source>
        <translation>8비트가 넘는 이미지의 밝기 범위를 늘립니다</translation>
    </message>
    <message>
        <source>positions must be shares of the picture&apos;s size, from 0 to 1, and not pixels</source>
        <translation>위치는 픽셀이 아니라 이미지 크기에 대한 비율(0부터 1까지)이어야 합니다</translation>
    </message>
    <message>
        <source>raw streams have their own frame rate</source>
        <translation>원시 스트림에 고유한 프레임 속도를 적용합니다</translation>
    </message>
    <message>
        <source>remature end</source>
        <translation>remature end</translation>
    </message>
    <message>
        <source>rename a file to</source>
        <translation>rename a file to</translation>
    </message>
    <message>
        <source>replaced (old rows are set aside)</source>
        <translation>replaced (old rows are set aside)</translation>
    </message>
    <message>
        <source>results that belong to no job in %1</source>
        <translation>%1의 어느 작업에도 속하지 않는 결과</translation>
    </message>
    <message>
        <source>results whose records are damaged, or of a later release</source>
        <translation>기록이 손상되었거나 더 새로운 버전에서 만든 결과</translation>
    </message>
    <message>
        <source>results.jsonl has been edited, so these may not be the job&apos;s numbers.</source>
        <translation>results.jsonl 파일이 수정되어 이 숫자는 작업의 결과와 다를 수 있습니다.</translation>
    </message>
    <message>
        <source>results.jsonl is gone from %1.</source>
        <translation>%1 폴더에서 results.jsonl 파일이 없어졌습니다.</translation>
    </message>
    <message>
        <source>retries_failures = 1, budget_seconds = iif(?, 0, budget_seconds)</source>
        <translation>retries_failures = 1, budget_seconds = iif(?, 0, budget_seconds)</translation>
    </message>
    <message>
        <source>semantic segmentation</source>
        <translation>시맨틱 분할</translation>
    </message>
    <message>
        <source>some objects of an answer have no readable place, and are left out.</source>
        <translation>답변의 일부 객체는 위치를 읽을 수 없어 제외했습니다.</translation>
    </message>
    <message>
        <source>some rows have no answer.</source>
        <translation>답변이 없는 행이 있습니다.</translation>
    </message>
    <message>
        <source>some were added by hand.</source>
        <translation>일부는 직접 추가한 것입니다.</translation>
    </message>
    <message>
        <source>such a model finds no objects</source>
        <translation>이런 모델은 객체를 찾지 않습니다</translation>
    </message>
    <message>
        <source>takes &apos;%1&apos; as %2</source>
        <translation>&apos;%1&apos; 입력을 %2 형태로 받습니다</translation>
    </message>
    <message>
        <source>takes &apos;%1&apos; as neither float32, float16 nor uint8</source>
        <translation>&apos;%1&apos; 입력이 float32, float16, uint8 중 어느 것도 아닙니다</translation>
    </message>
    <message>
        <source>takes 2 GiB or more, which needs its weights as external data</source>
        <translation>2 GiB 이상이므로 가중치를 외부 데이터로 저장해야 합니다</translation>
    </message>
    <message>
        <source>takes its input &apos;%1&apos; as %2, not %3</source>
        <translation>&apos;%1&apos; 입력을 %3 형태가 아니라 %2 형태로 받습니다</translation>
    </message>
    <message>
        <source>takes pictures of any size, and does not say which it was trained on</source>
        <translation>모든 크기의 이미지를 받지만 학습한 크기가 적혀 있지 않습니다</translation>
    </message>
    <message>
        <source>the %1 lies wholly outside the picture of %2 x %3 pixels, so nothing is counted.</source>
        <translation>도형(%1)이 %2 x %3픽셀 이미지를 완전히 벗어나 있어 아무것도 집계되지 않습니다.</translation>
    </message>
    <message>
        <source>the CSV text would be longer than 16 MB.</source>
        <translation>CSV 텍스트가 16 MB를 넘습니다.</translation>
    </message>
    <message>
        <source>the CUSTOM palette has no colours.</source>
        <translation>CUSTOM 팔레트에 색상이 없습니다.</translation>
    </message>
    <message>
        <source>the Python block &apos;%1&apos; is not valid: %2</source>
        <translation>&apos;%1&apos; Python 블록이 올바르지 않습니다: %2</translation>
    </message>
    <message>
        <source>the QR reader did not load: %1.</source>
        <translation>QR 판독기를 불러오지 못했습니다: %1.</translation>
    </message>
    <message>
        <source>the Workflow</source>
        <translation>Workflow</translation>
    </message>
    <message>
        <source>the Workflow &apos;%1&apos; would run inside itself.</source>
        <translation>&apos;%1&apos; Workflow가 자기 자신 안에서 실행됩니다.</translation>
    </message>
    <message>
        <source>the Workflow has no such input, so its value is ignored.</source>
        <translation>Workflow에 없는 입력이므로 값을 무시합니다.</translation>
    </message>
    <message>
        <source>the Workflow&apos;s parameters</source>
        <translation>Workflow의 파라미터</translation>
    </message>
    <message>
        <source>the address holds a NUL character, at which it would be cut off.</source>
        <translation>주소에 NUL 문자가 있어 그 뒤가 잘립니다.</translation>
    </message>
    <message>
        <source>the annotation %1 has the &apos;%2&apos; %3, which the file does not list</source>
        <translation>%1번 어노테이션의 &apos;%2&apos; 값(%3)이 파일의 목록에 없습니다</translation>
    </message>
    <message>
        <source>the annotation %1 of %2 has no &apos;bbox&apos; of four numbers</source>
        <translation>%2의 %1번 어노테이션에 숫자 네 개로 된 &apos;bbox&apos;가 없습니다</translation>
    </message>
    <message>
        <source>the answer was cut off.</source>
        <translation>답변이 도중에 끊겼습니다.</translation>
    </message>
    <message>
        <source>the block adds a column &apos;timestamp&apos; itself.</source>
        <translation>&apos;timestamp&apos; 열은 블록이 직접 추가합니다.</translation>
    </message>
    <message>
        <source>the cache is full: the limit is 100,000 keys.</source>
        <translation>캐시가 가득 찼습니다. 키는 100,000개까지입니다.</translation>
    </message>
    <message>
        <source>the category %1 has a name of over %2 bytes</source>
        <translation>%1번 카테고리의 이름이 %2바이트를 넘습니다</translation>
    </message>
    <message>
        <source>the category %1 has no &apos;name&apos;</source>
        <translation>%1번 카테고리에 &apos;name&apos;이 없습니다</translation>
    </message>
    <message>
        <source>the detections come from different images or crops.</source>
        <translation>탐지 결과가 서로 다른 이미지나 크롭에서 나왔습니다.</translation>
    </message>
    <message>
        <source>the detections have no &apos;%1&apos;.</source>
        <translation>탐지 결과에 &apos;%1&apos; 속성이 없습니다.</translation>
    </message>
    <message>
        <source>the detections have no masks.</source>
        <translation>탐지 결과에 마스크가 없습니다.</translation>
    </message>
    <message>
        <source>the detections have no tracker ids.</source>
        <translation>탐지 결과에 트래커 ID가 없습니다.</translation>
    </message>
    <message>
        <source>the files of another batch, or of an earlier one with this id</source>
        <translation>다른 배치의 파일이거나 같은 ID를 쓰던 이전 배치의 파일임</translation>
    </message>
    <message>
        <source>the format &apos;%1&apos; does not suit %2.</source>
        <translation>&apos;%1&apos; 서식은 이 값에 맞지 않습니다: %2.</translation>
    </message>
    <message>
        <source>the given settings</source>
        <translation>입력한 설정</translation>
    </message>
    <message>
        <source>the image %1 has no &apos;file_name&apos;</source>
        <translation>%1번 이미지에 &apos;file_name&apos;이 없습니다</translation>
    </message>
    <message>
        <source>the image is grey already.</source>
        <translation>이미 회색조 이미지입니다.</translation>
    </message>
    <message>
        <source>the image is more than 32766 pixels across.</source>
        <translation>이미지의 한 변이 32766픽셀을 넘습니다.</translation>
    </message>
    <message>
        <source>the image would make %1 slices, and the limit is %2.</source>
        <translation>이 이미지는 슬라이스가 %1개 나오는데 한도는 %2개입니다.</translation>
    </message>
    <message>
        <source>the inner input &apos;%1&apos; has no default.</source>
        <translation>&apos;%1&apos; 내부 입력에 기본값이 없습니다.</translation>
    </message>
    <message>
        <source>the input &apos;%1&apos; gives them for a picture of another size.</source>
        <translation>&apos;%1&apos; 입력의 값은 크기가 다른 이미지에 대한 것입니다.</translation>
    </message>
    <message>
        <source>the job &apos;%1&apos;, which has %2</source>
        <translation>&apos;%1&apos; 작업(%2)</translation>
    </message>
    <message>
        <source>the job&apos;s job.json was lost.</source>
        <translation>작업의 job.json이 없어졌습니다.</translation>
    </message>
    <message>
        <source>the job&apos;s models</source>
        <translation>작업의 모델</translation>
    </message>
    <message>
        <source>the list is empty.</source>
        <translation>목록이 비어 있습니다.</translation>
    </message>
    <message>
        <source>the lookup table has no entry for %1.</source>
        <translation>조회 테이블에 없는 값입니다: %1.</translation>
    </message>
    <message>
        <source>the machine ran out of memory.</source>
        <translation>머신의 메모리가 부족해졌습니다.</translation>
    </message>
    <message>
        <source>the masks should be a stack of grids</source>
        <translation>마스크는 그리드를 쌓은 형태여야 합니다</translation>
    </message>
    <message>
        <source>the masks span more than 2^30 pixels in all.</source>
        <translation>마스크의 범위가 모두 합쳐 2^30픽셀을 넘습니다.</translation>
    </message>
    <message>
        <source>the metadata of %1</source>
        <translation>%1 파일의 메타데이터</translation>
    </message>
    <message>
        <source>the model &apos;%1&apos; has no class &apos;%2&apos;, so nothing would be found.</source>
        <translation>&apos;%1&apos; 모델에 &apos;%2&apos; 클래스가 없어 아무것도 찾지 못합니다.</translation>
    </message>
    <message>
        <source>the model found no outline in some boxes, so the boxes themselves were used as outlines.</source>
        <translation>일부 박스에서 모델이 윤곽을 찾지 못해 박스 자체를 윤곽으로 사용했습니다.</translation>
    </message>
    <message>
        <source>the model has no class &apos;%1&apos;, which class_filter names.</source>
        <translation>class_filter에 적힌 &apos;%1&apos; 클래스가 모델에 없습니다.</translation>
    </message>
    <message>
        <source>the name &apos;_&apos; stands for the detection.</source>
        <translation>&apos;_&apos;는 탐지 결과를 가리키는 이름입니다.</translation>
    </message>
    <message>
        <source>the number</source>
        <translation>the number</translation>
    </message>
    <message>
        <source>the number %1</source>
        <translation>숫자 %1</translation>
    </message>
    <message>
        <source>the objects have no text or number named &apos;%1&apos;.</source>
        <translation>객체에 이름이 &apos;%1&apos;인 텍스트나 숫자가 없습니다.</translation>
    </message>
    <message>
        <source>the outlines of an answer span more than 2^32 pixels.</source>
        <translation>답변의 윤곽이 차지하는 범위가 2^32픽셀을 넘습니다.</translation>
    </message>
    <message>
        <source>the output of a step that runs on each image, slice or crop</source>
        <translation>이미지, 슬라이스 또는 크롭마다 실행되는 스텝의 출력</translation>
    </message>
    <message>
        <source>the package of %1</source>
        <translation>%1 파일의 패키지</translation>
    </message>
    <message>
        <source>the predictions have no keypoints.</source>
        <translation>예측에 키포인트가 없습니다.</translation>
    </message>
    <message>
        <source>the query is too much work: the limit is 100 million elements read or made in one step.</source>
        <translation>쿼리의 처리량이 너무 많습니다. 한 스텝에서 읽거나 만드는 요소는 1억 개까지입니다.</translation>
    </message>
    <message>
        <source>the rate limit of %1 lasts more than an hour.</source>
        <translation>%1의 요청 속도 제한이 한 시간 넘게 이어집니다.</translation>
    </message>
    <message>
        <source>the regular expression cannot be used (%1).</source>
        <translation>정규식을 사용할 수 없습니다(%1).</translation>
    </message>
    <message>
        <source>the regular expression is longer than %1 bytes.</source>
        <translation>정규식이 %1바이트를 넘습니다.</translation>
    </message>
    <message>
        <source>the request cannot be made: %1.</source>
        <translation>요청을 보낼 수 없습니다: %1.</translation>
    </message>
    <message>
        <source>the request to %1 failed.</source>
        <translation>%1에 보낸 요청이 실패했습니다.</translation>
    </message>
    <message>
        <source>the rows are not the cells of the input&apos;s grids</source>
        <translation>행이 입력 그리드의 셀과 맞지 않습니다</translation>
    </message>
    <message>
        <source>the rows do not record how the Workflow changed the picture.</source>
        <translation>Workflow가 이미지를 어떻게 바꿨는지 행에 기록되어 있지 않습니다.</translation>
    </message>
    <message>
        <source>the saved Workflow &apos;%1&apos; is at fault.</source>
        <translation>저장된 &apos;%1&apos; Workflow에 문제가 있습니다.</translation>
    </message>
    <message>
        <source>the saved Workflows &apos;%1&apos; have the same id.</source>
        <translation>저장된 Workflow &apos;%1&apos;의 ID가 서로 같습니다.</translation>
    </message>
    <message>
        <source>the second image has too many features to compare.</source>
        <translation>두 번째 이미지에 특징점이 너무 많아 비교할 수 없습니다.</translation>
    </message>
    <message>
        <source>the step &apos;%1&apos; bends the picture to undo its lens.</source>
        <translation>&apos;%1&apos; 스텝이 렌즈 왜곡을 보정하느라 이미지를 휘게 합니다.</translation>
    </message>
    <message>
        <source>the step &apos;%1&apos; makes a new picture.</source>
        <translation>&apos;%1&apos; 스텝이 새 이미지를 만듭니다.</translation>
    </message>
    <message>
        <source>the step &apos;%1&apos; saw several pictures, and gave its detections no parent_id.</source>
        <translation>&apos;%1&apos; 스텝이 여러 이미지를 받았지만 탐지 결과에 parent_id를 넣지 않았습니다.</translation>
    </message>
    <message>
        <source>the step has a &apos;workflow_definition&apos; too.</source>
        <translation>스텝에 &apos;workflow_definition&apos;도 있습니다.</translation>
    </message>
    <message>
        <source>the step has no parameter &apos;%1&apos;.</source>
        <translation>스텝에 &apos;%1&apos; 파라미터가 없습니다.</translation>
    </message>
    <message>
        <source>the step that made them did not say in which picture.</source>
        <translation>이 결과를 만든 스텝이 어느 이미지의 것인지 기록하지 않았습니다.</translation>
    </message>
    <message>
        <source>the template is larger than the image.</source>
        <translation>템플릿이 이미지보다 큽니다.</translation>
    </message>
    <message>
        <source>the template matches in %1 places, and the limit is %2.</source>
        <translation>템플릿과 일치하는 곳이 %1곳인데 한도는 %2곳입니다.</translation>
    </message>
    <message>
        <source>the text &quot;%1&quot;</source>
        <translation>텍스트 &quot;%1&quot;</translation>
    </message>
    <message>
        <source>the text is too long for a QR code.</source>
        <translation>텍스트가 QR 코드에 담기에는 너무 깁니다.</translation>
    </message>
    <message>
        <source>the text that should hold it is %1</source>
        <translation>정의가 들어 있어야 할 텍스트에 문제가 있습니다: %1</translation>
    </message>
    <message>
        <source>the text would be longer than one million characters.</source>
        <translation>텍스트가 백만 자를 넘습니다.</translation>
    </message>
    <message>
        <source>the two objects must be of different classes.</source>
        <translation>두 객체의 클래스가 서로 달라야 합니다.</translation>
    </message>
    <message>
        <source>the two sets hold more than %1 objects.</source>
        <translation>두 묶음의 객체가 %1개를 넘습니다.</translation>
    </message>
    <message>
        <source>the view would grow to more than 32000 pixels across.</source>
        <translation>보정된 이미지의 한 변이 32000픽셀을 넘게 됩니다.</translation>
    </message>
    <message>
        <source>their masks were cut off at the picture&apos;s edge.</source>
        <translation>마스크가 이미지 가장자리에서 잘렸습니다.</translation>
    </message>
    <message>
        <source>their masks were moved onto another picture than their own, and cut off at its edge.</source>
        <translation>마스크가 다른 이미지로 옮겨지면서 그 가장자리에서 잘렸습니다.</translation>
    </message>
    <message>
        <source>there are %1 parent detections and results for %2 crops.</source>
        <translation>상위 탐지 결과는 %1개인데 크롭의 결과는 %2개입니다.</translation>
    </message>
    <message>
        <source>there are more than 32 inner Workflows.</source>
        <translation>내부 Workflow가 32개를 넘습니다.</translation>
    </message>
    <message>
        <source>there is no %1.onnx in %2</source>
        <translation>%2 폴더에 %1.onnx 파일이 없습니다</translation>
    </message>
    <message>
        <source>there is no block &apos;%1&apos;.</source>
        <translation>&apos;%1&apos; 블록이 없습니다.</translation>
    </message>
    <message>
        <source>there is no decoder for its codec</source>
        <translation>이 코덱을 지원하는 디코더가 없습니다</translation>
    </message>
    <message>
        <source>there is no inner input &apos;%1&apos;.</source>
        <translation>&apos;%1&apos; 내부 입력이 없습니다.</translation>
    </message>
    <message>
        <source>there is no kind &apos;%1&apos;.</source>
        <translation>&apos;%1&apos; 종류가 없습니다.</translation>
    </message>
    <message>
        <source>there is no point %1: the objects have %2 keypoints, counted from 1.</source>
        <translation>%1번 점이 없습니다. 객체의 키포인트는 %2개이며 1부터 셉니다.</translation>
    </message>
    <message>
        <source>there is no time zone &apos;%1&apos;.</source>
        <translation>&apos;%1&apos; 시간대가 없습니다.</translation>
    </message>
    <message>
        <source>there is nothing to choose from.</source>
        <translation>선택할 항목이 없습니다.</translation>
    </message>
    <message>
        <source>there should be one row of scores for each image</source>
        <translation>이미지마다 점수 행이 하나씩 있어야 합니다</translation>
    </message>
    <message>
        <source>there should be one score and one label for each box</source>
        <translation>박스마다 점수와 라벨이 하나씩 있어야 합니다</translation>
    </message>
    <message>
        <source>these detections do not record which slice they come from.</source>
        <translation>이 탐지 결과에는 어느 슬라이스에서 나왔는지 기록이 없습니다.</translation>
    </message>
    <message>
        <source>these detections were not made on plain slices of the reference image.</source>
        <translation>이 탐지 결과는 기준 이미지를 그대로 자른 슬라이스에서 나온 것이 아닙니다.</translation>
    </message>
    <message>
        <source>these objects come from no tracker, so the step would fail.</source>
        <translation>트래커를 거치지 않은 객체이므로 이 스텝은 실패합니다.</translation>
    </message>
    <message>
        <source>they hold more than %1 selectors.</source>
        <translation>셀렉터가 %1개를 넘습니다.</translation>
    </message>
    <message>
        <source>they leave room for %1 classes, but the file names %2</source>
        <translation>출력에는 클래스 %1개의 자리가 있는데 파일에는 %2개가 적혀 있습니다</translation>
    </message>
    <message>
        <source>they must end in detections, but gave %1.</source>
        <translation>최종 결과가 탐지 결과여야 합니다. 나온 값: %1.</translation>
    </message>
    <message>
        <source>they were merged from pictures that were changed in different ways.</source>
        <translation>서로 다르게 변형된 이미지의 결과를 병합한 것입니다.</translation>
    </message>
    <message>
        <source>this FFmpeg was built without OpenH264</source>
        <translation>이 FFmpeg에는 OpenH264가 포함되어 있지 않습니다</translation>
    </message>
    <message>
        <source>this image has no value for it.</source>
        <translation>이 이미지에는 해당 값이 없습니다.</translation>
    </message>
    <message>
        <source>this task needs it.</source>
        <translation>이 태스크에 필요한 항목입니다.</translation>
    </message>
    <message>
        <source>this task needs them.</source>
        <translation>이 태스크에 필요한 항목입니다.</translation>
    </message>
    <message>
        <source>this type needs a grey image.</source>
        <translation>이 방식에는 회색조 이미지가 필요합니다.</translation>
    </message>
    <message>
        <source>this type of blur can be at most 255 pixels wide.</source>
        <translation>이 블러의 너비는 255픽셀까지입니다.</translation>
    </message>
    <message>
        <source>this version of the block sees no picture to fit a shape to.</source>
        <translation>이 버전의 블록은 도형을 맞출 이미지를 받지 않습니다.</translation>
    </message>
    <message>
        <source>this version takes exactly one zone.</source>
        <translation>이 버전은 구역을 하나만 받습니다.</translation>
    </message>
    <message>
        <source>three dimensions were expected</source>
        <translation>3차원이어야 합니다</translation>
    </message>
    <message>
        <source>tracker ids</source>
        <translation>트래커 ID</translation>
    </message>
    <message>
        <source>train: images</source>
        <translation>train: images</translation>
    </message>
    <message>
        <source>true or false</source>
        <translation>true 또는 false</translation>
    </message>
    <message>
        <source>two %1 have this name.</source>
        <translation>%1에 이 이름이 두 번 있습니다.</translation>
    </message>
    <message>
        <source>two categories have the id %1</source>
        <translation>ID가 %1인 카테고리가 두 개 있습니다</translation>
    </message>
    <message>
        <source>two images have the id %1</source>
        <translation>ID가 %1인 이미지가 두 개 있습니다</translation>
    </message>
    <message>
        <source>two sides of a zone do not cross.</source>
        <translation>구역의 두 변이 서로 만나지 않습니다.</translation>
    </message>
    <message>
        <source>unpacks to more than %1</source>
        <translation>압축을 풀면 %1보다 커집니다</translation>
    </message>
    <message>
        <source>val: images</source>
        <translation>val: images</translation>
    </message>
    <message>
        <source>video metadata</source>
        <translation>동영상 메타데이터</translation>
    </message>
    <message>
        <source>was killed.</source>
        <translation>강제 종료되었습니다.</translation>
    </message>
    <message>
        <source>went unscored, because the file is gone or has changed and the row does not tell its size.</source>
        <translation>파일이 없어졌거나 바뀌었고 행에도 크기가 없어 평가하지 않았습니다.</translation>
    </message>
    <message>
        <source>went unscored, because the labels are for a picture of another shape.</source>
        <translation>가로세로 비율이 다른 이미지의 라벨이어서 평가하지 않았습니다.</translation>
    </message>
    <message>
        <source>went unscored, because the name fits several pictures or several label files.</source>
        <translation>이름이 여러 이미지나 여러 라벨 파일과 일치해 평가하지 않았습니다.</translation>
    </message>
    <message>
        <source>what %1 sent is no chat completion.</source>
        <translation>%1에서 받은 응답이 chat completion 형식이 아닙니다.</translation>
    </message>
    <message>
        <source>what the step &apos;%1&apos; gives differs from picture to picture.</source>
        <translation>&apos;%1&apos; 스텝의 결과가 이미지마다 다릅니다.</translation>
    </message>
    <message>
        <source>with an input at &apos;dimensionality_offset&apos; 1, an input at 0 must have &apos;is_dimensionality_reference&apos;, and &apos;output_dimensionality_offset&apos; must be 0.</source>
        <translation>&apos;dimensionality_offset&apos;이 1인 입력이 있으면, 0인 입력 하나에 &apos;is_dimensionality_reference&apos;가 있어야 하고 &apos;output_dimensionality_offset&apos;은 0이어야 합니다.</translation>
    </message>
    <message>
        <source>write it as [[x, y], ...], or as {&quot;points&quot;: [[x, y], ...], &quot;size&quot;: [width, height]} with the size of the picture that it was drawn on.</source>
        <translation>[[x, y], ...] 형식으로 적거나, 도형을 그린 이미지의 크기와 함께 {&quot;points&quot;: [[x, y], ...], &quot;size&quot;: [width, height]} 형식으로 적으세요.</translation>
    </message>
    <message>
        <source>writing outputs</source>
        <translation>writing outputs</translation>
    </message>
    <message>
        <source>yyyy-mm-dd hh:mm:ss</source>
        <translation>yyyy-mm-dd hh:mm:ss</translation>
    </message>
    <message>
        <source>{%1} is not one of the names in &apos;data&apos;.</source>
        <translation>{%1} 이름이 &apos;data&apos;에 없습니다.</translation>
    </message>
</context>
</TS>
