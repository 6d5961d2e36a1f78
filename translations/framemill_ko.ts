<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="ko">
<context>
    <name>Dialogs</name>
    <message>
        <source>Allow</source>
        <translation>허용</translation>
    </message>
    <message>
        <source>It can do all that you can: read, change and delete your files, and use the network. Allow it only if you trust its author. The first time, Python&apos;s packages are downloaded, which takes a minute.</source>
        <translation>이 코드는 사용자와 같은 권한으로 파일을 읽고, 바꾸고, 지우며 네트워크를 사용할 수 있습니다. 작성자를 신뢰할 때만 허용하세요. 처음에는 Python 패키지를 내려받느라 1분쯤 걸립니다.</translation>
    </message>
    <message>
        <source>Run this Python code?</source>
        <translation>이 Python 코드를 실행할까요?</translation>
    </message>
</context>
<context>
    <name>ModelMenu</name>
    <message>
        <source>Choose one of your models</source>
        <translation>내 모델에서 선택</translation>
    </message>
    <message>
        <source>No models yet. Add one on the Models page.</source>
        <translation>아직 모델이 없습니다. 모델 페이지에서 추가하세요.</translation>
    </message>
    <message>
        <source>Use %1</source>
        <translation>%1 사용</translation>
    </message>
    <message>
        <source>Use one of yours…</source>
        <translation>내 모델 사용…</translation>
    </message>
</context>
<context>
    <name>ModelWords</name>
    <message numerus="yes">
        <source>%Ln class(es)</source>
        <translation>
            <numerusform>클래스 %Ln개</numerusform>
        </translation>
    </message>
    <message>
        <source>CPU only</source>
        <translation>CPU 전용</translation>
    </message>
    <message>
        <source>CPU, GPU</source>
        <translation>CPU, GPU</translation>
    </message>
    <message>
        <source>Cannot run</source>
        <translation>실행 불가</translation>
    </message>
    <message>
        <source>Class names</source>
        <translation>클래스 이름</translation>
    </message>
    <message>
        <source>Classification</source>
        <translation>분류</translation>
    </message>
    <message>
        <source>Comparing with texts</source>
        <translation>텍스트와 비교</translation>
    </message>
    <message>
        <source>Detection</source>
        <translation>탐지</translation>
    </message>
    <message>
        <source>Finding by name</source>
        <translation>이름으로 찾기</translation>
    </message>
    <message>
        <source>Input size</source>
        <translation>입력 크기</translation>
    </message>
    <message>
        <source>Keypoints</source>
        <translation>키포인트</translation>
    </message>
    <message>
        <source>Model family</source>
        <translation>모델 계열</translation>
    </message>
    <message>
        <source>No licence stated</source>
        <translation>라이선스 명시 없음</translation>
    </message>
    <message>
        <source>Normalisation</source>
        <translation>정규화</translation>
    </message>
    <message>
        <source>Numbered classes</source>
        <translation>번호로 된 클래스</translation>
    </message>
    <message>
        <source>Oriented boxes</source>
        <translation>회전 박스</translation>
    </message>
    <message>
        <source>Outlining boxes</source>
        <translation>박스의 윤곽 추출</translation>
    </message>
    <message>
        <source>Resizing</source>
        <translation>크기 조정</translation>
    </message>
    <message>
        <source>Segmentation</source>
        <translation>분할</translation>
    </message>
    <message>
        <source>Semantic segmentation</source>
        <translation>시맨틱 분할</translation>
    </message>
    <message>
        <source>Set of networks</source>
        <translation>네트워크 묶음</translation>
    </message>
    <message>
        <source>Task</source>
        <translation>태스크</translation>
    </message>
    <message>
        <source>The file does not name its classes. Enter them in order with commas between, or “coco”. Left empty, they are numbered.</source>
        <translation>파일에 클래스 이름이 없습니다. 이름을 쉼표로 구분해 순서대로 입력하거나 “coco”를 입력하세요. 비워 두면 번호로 표시합니다.</translation>
    </message>
    <message>
        <source>The file does not say which size it was trained on. Enter it like this: [640, 640].</source>
        <translation>파일에 학습할 때 사용한 크기가 없습니다. [640, 640] 형식으로 입력하세요.</translation>
    </message>
    <message>
        <source>The file does not show how its pictures were resized. Choose “stretch” for a dataset that Roboflow resized, as it does by default, and “letterbox” for pictures that kept their proportions.</source>
        <translation>사진 크기를 어떻게 조정했는지 파일에 나와 있지 않습니다. Roboflow가 기본 설정대로 크기를 조정한 데이터셋이면 “stretch”를, 비율을 유지한 사진이면 “letterbox”를 선택하세요.</translation>
    </message>
</context>
<context>
    <name>ValueControls</name>
    <message>
        <source>Choose a colour</source>
        <translation>색상 선택</translation>
    </message>
    <message>
        <source>Enter a colour such as #ff8000 or WHITE.</source>
        <translation>#ff8000, WHITE 같은 색상을 입력하세요.</translation>
    </message>
    <message>
        <source>Enter a number.</source>
        <translation>숫자를 입력하세요.</translation>
    </message>
    <message>
        <source>Enter a whole number.</source>
        <translation>정수를 입력하세요.</translation>
    </message>
    <message>
        <source>Names, with commas between</source>
        <translation>이름(쉼표로 구분)</translation>
    </message>
    <message>
        <source>Not set</source>
        <translation>설정 안 함</translation>
    </message>
    <message>
        <source>Off</source>
        <translation>끔</translation>
    </message>
    <message>
        <source>On</source>
        <translation>켬</translation>
    </message>
    <message>
        <source>The least is %1.</source>
        <translation>최솟값은 %1입니다.</translation>
    </message>
    <message>
        <source>The most is %1.</source>
        <translation>최댓값은 %1입니다.</translation>
    </message>
    <message>
        <source>This is not valid JSON yet. Text needs quotation marks.</source>
        <translation>아직 올바른 JSON이 아닙니다. 텍스트는 큰따옴표로 묶어야 합니다.</translation>
    </message>
</context>
<context>
    <name>WorkflowWords</name>
    <message numerus="yes">
        <source>%Ln problem(s)</source>
        <translation>
            <numerusform>문제 %Ln개</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln warning(s)</source>
        <translation>
            <numerusform>경고 %Ln개</numerusform>
        </translation>
    </message>
    <message>
        <source>Blur people</source>
        <translation>사람 흐리게 하기</translation>
    </message>
    <message>
        <source>Blurs the people that a model finds. Save the image outputs, and look for any that it missed.</source>
        <translation>모델이 찾은 사람을 흐리게 합니다. 이미지 출력을 저장해 놓친 사람이 없는지 확인하세요.</translation>
    </message>
    <message>
        <source>Camera traps</source>
        <translation>무인 센서 카메라</translation>
    </message>
    <message>
        <source>Classical vision</source>
        <translation>전통적 영상 처리</translation>
    </message>
    <message>
        <source>Combining results</source>
        <translation>결과 결합</translation>
    </message>
    <message>
        <source>Count in video</source>
        <translation>동영상에서 세기</translation>
    </message>
    <message>
        <source>Counts the objects that cross a line, which you draw when you create the job.</source>
        <translation>선을 넘는 객체를 셉니다. 선은 작업을 만들 때 그립니다.</translation>
    </message>
    <message>
        <source>Crops and transformations</source>
        <translation>크롭 및 변환</translation>
    </message>
    <message>
        <source>Detect</source>
        <translation>탐지</translation>
    </message>
    <message>
        <source>Detect and count</source>
        <translation>탐지 및 개수 세기</translation>
    </message>
    <message>
        <source>Detect with SAHI</source>
        <translation>SAHI로 탐지</translation>
    </message>
    <message>
        <source>Detect, then classify</source>
        <translation>탐지 후 분류</translation>
    </message>
    <message>
        <source>Drawing</source>
        <translation>시각화</translation>
    </message>
    <message>
        <source>Filters and logic</source>
        <translation>필터 및 논리</translation>
    </message>
    <message>
        <source>Find by name</source>
        <translation>이름으로 찾기</translation>
    </message>
    <message>
        <source>Finds and counts objects.</source>
        <translation>객체를 찾아 개수를 셉니다.</translation>
    </message>
    <message>
        <source>Finds and counts the things whose names you type, in English.</source>
        <translation>영어로 입력한 이름의 대상을 찾아서 셉니다.</translation>
    </message>
    <message>
        <source>Finds animals, people and vehicles with MegaDetector, which you add on the Models page.</source>
        <translation>MegaDetector로 동물, 사람, 차량을 찾습니다. 모델 페이지에서 MegaDetector를 추가하세요.</translation>
    </message>
    <message>
        <source>Finds objects, and names each with a second model.</source>
        <translation>객체를 찾은 뒤 두 번째 모델로 각각 분류합니다.</translation>
    </message>
    <message>
        <source>Finds small objects in large images, slice by slice.</source>
        <translation>큰 이미지를 슬라이스로 나눠 작은 객체를 찾습니다.</translation>
    </message>
    <message>
        <source>Input</source>
        <translation>입력</translation>
    </message>
    <message>
        <source>Input image</source>
        <translation>입력 이미지</translation>
    </message>
    <message>
        <source>Input: %1</source>
        <translation>입력: %1</translation>
    </message>
    <message>
        <source>Language models</source>
        <translation>언어 모델</translation>
    </message>
    <message>
        <source>Line crossings</source>
        <translation>선 통과 횟수</translation>
    </message>
    <message>
        <source>Model missing</source>
        <translation>모델 없음</translation>
    </message>
    <message>
        <source>Model not downloaded yet</source>
        <translation>모델 다운로드 필요</translation>
    </message>
    <message>
        <source>Models</source>
        <translation>모델</translation>
    </message>
    <message>
        <source>More templates</source>
        <translation>기타 템플릿</translation>
    </message>
    <message>
        <source>Outline by name</source>
        <translation>이름으로 윤곽 추출</translation>
    </message>
    <message>
        <source>Outline objects</source>
        <translation>객체 윤곽 구하기</translation>
    </message>
    <message>
        <source>Outlines and counts objects.</source>
        <translation>객체의 윤곽을 구하고 개수를 셉니다.</translation>
    </message>
    <message>
        <source>Outlines and counts the things whose names you type, in English.</source>
        <translation>영어로 입력한 이름의 대상을 찾아 윤곽을 그리고 셉니다.</translation>
    </message>
    <message>
        <source>Outlines small objects in large images, slice by slice.</source>
        <translation>큰 이미지를 슬라이스로 나눠 작은 객체의 윤곽을 구합니다.</translation>
    </message>
    <message>
        <source>Output</source>
        <translation>출력</translation>
    </message>
    <message>
        <source>Parameter</source>
        <translation>파라미터</translation>
    </message>
    <message>
        <source>Says which of your descriptions, in English, fits each picture best.</source>
        <translation>영어로 입력한 설명 중 각 사진에 가장 잘 맞는 것을 알려 줍니다.</translation>
    </message>
    <message>
        <source>Segment</source>
        <translation>분할</translation>
    </message>
    <message>
        <source>Segment with SAHI</source>
        <translation>SAHI로 분할</translation>
    </message>
    <message>
        <source>Small objects</source>
        <translation>작은 객체</translation>
    </message>
    <message>
        <source>Small objects (SAHI)</source>
        <translation>작은 객체(SAHI)</translation>
    </message>
    <message>
        <source>Sort by description</source>
        <translation>설명으로 분류</translation>
    </message>
    <message>
        <source>Text and data</source>
        <translation>텍스트 및 데이터</translation>
    </message>
    <message>
        <source>Through Python</source>
        <translation>Python 사용</translation>
    </message>
    <message>
        <source>Time in a zone</source>
        <translation>구역 체류 시간</translation>
    </message>
    <message>
        <source>Times how long each object stays in a zone, which you draw when you create the job.</source>
        <translation>각 객체가 구역에 머문 시간을 잽니다. 구역은 작업을 만들 때 그립니다.</translation>
    </message>
    <message>
        <source>Tracking and counting</source>
        <translation>추적 및 집계</translation>
    </message>
    <message>
        <source>Without training</source>
        <translation>학습 없이</translation>
    </message>
    <message>
        <source>all outputs</source>
        <translation>모든 출력</translation>
    </message>
</context>
<context>
    <name>block</name>
    <message>
        <source>&apos;tolerance&apos; reads in fixed bands, &apos;otsu&apos; also finds the spaces between words, and &apos;collimate&apos; follows slanted or curved lines.</source>
        <translation>&apos;tolerance&apos;는 고정된 띠 단위로 읽고, &apos;otsu&apos;는 단어 사이의 공백도 찾으며, &apos;collimate&apos;는 기울거나 휜 줄을 따라 읽습니다.</translation>
    </message>
    <message>
        <source>A JSON object, perhaps in a Markdown code fence.</source>
        <translation>JSON 객체입니다. Markdown 코드 블록 안에 있어도 됩니다.</translation>
    </message>
    <message>
        <source>A Python block that this Workflow defines.</source>
        <translation>이 Workflow가 정의한 Python 블록입니다.</translation>
    </message>
    <message>
        <source>A box around each moving patch.</source>
        <translation>움직이는 각 영역을 둘러싼 박스입니다.</translation>
    </message>
    <message>
        <source>A box on each code, with its text as `data`.</source>
        <translation>각 코드의 박스이며, 코드의 텍스트는 `data`에 담깁니다.</translation>
    </message>
    <message>
        <source>A box on each match.</source>
        <translation>각 일치 항목의 박스입니다.</translation>
    </message>
    <message>
        <source>A classifier&apos;s answer for this image.</source>
        <translation>이 이미지의 분류 결과입니다.</translation>
    </message>
    <message>
        <source>A classifier&apos;s answer, or a text, for each crop.</source>
        <translation>각 크롭의 분류 결과 또는 텍스트입니다.</translation>
    </message>
    <message>
        <source>A copy of the image with the drawing on it.</source>
        <translation>그린 내용이 들어간 이미지 사본입니다.</translation>
    </message>
    <message>
        <source>A dot&apos;s radius in pixels.</source>
        <translation>점의 반지름(픽셀)입니다.</translation>
    </message>
    <message>
        <source>A frame from a camera that stands still.</source>
        <translation>고정된 카메라의 프레임입니다.</translation>
    </message>
    <message>
        <source>A frame whose number and rate give the time, instead of its timestamp.</source>
        <translation>타임스탬프 대신 프레임 번호와 프레임 레이트로 시간을 계산할 프레임입니다.</translation>
    </message>
    <message>
        <source>A header and up to 16 MB of rows. An image&apos;s last crop gets those of all.</source>
        <translation>머리글과 최대 16MB의 행입니다. 이미지의 마지막 크롭에 모든 크롭의 행이 담깁니다.</translation>
    </message>
    <message>
        <source>A list of images, from Buffer or Dimension Collapse.</source>
        <translation>Buffer 또는 Dimension Collapse에서 얻은 이미지 목록입니다.</translation>
    </message>
    <message>
        <source>A list of numbers that describes the frame.</source>
        <translation>프레임의 특징을 나타내는 숫자 목록입니다.</translation>
    </message>
    <message>
        <source>A list of numbers.</source>
        <translation>숫자 목록입니다.</translation>
    </message>
    <message>
        <source>A longer side is shrunk to this many pixels before the image is sent.</source>
        <translation>이미지를 보내기 전에 긴 변을 이 픽셀 수까지 줄입니다.</translation>
    </message>
    <message>
        <source>A pair that costs more is two different objects.</source>
        <translation>비용이 이 값보다 크면 서로 다른 객체로 봅니다.</translation>
    </message>
    <message>
        <source>A picture taken straight down.</source>
        <translation>수직으로 내려다보고 찍은 이미지입니다.</translation>
    </message>
    <message>
        <source>A picture that shows which parts are sharp.</source>
        <translation>어느 부분이 선명한지 보여 주는 이미지입니다.</translation>
    </message>
    <message>
        <source>A selector for each of its inputs that has no default.</source>
        <translation>기본값이 없는 각 입력에 연결할 셀렉터입니다.</translation>
    </message>
    <message>
        <source>A short name for each of those classes.</source>
        <translation>각 클래스의 짧은 이름입니다.</translation>
    </message>
    <message>
        <source>A slice&apos;s height in pixels.</source>
        <translation>슬라이스의 높이(픽셀)입니다.</translation>
    </message>
    <message>
        <source>A slice&apos;s width in pixels.</source>
        <translation>슬라이스의 너비(픽셀)입니다.</translation>
    </message>
    <message>
        <source>A time zone, such as Europe/Berlin.</source>
        <translation>시간대입니다. 예: Asia/Seoul</translation>
    </message>
    <message>
        <source>A triangle&apos;s height in pixels; below 0 it points up.</source>
        <translation>삼각형의 높이(픽셀)입니다. 음수이면 위를 가리킵니다.</translation>
    </message>
    <message>
        <source>A triangle&apos;s width in pixels.</source>
        <translation>삼각형의 너비(픽셀)입니다.</translation>
    </message>
    <message>
        <source>A value for each slice or crop.</source>
        <translation>각 슬라이스 또는 크롭의 값입니다.</translation>
    </message>
    <message>
        <source>A whole Workflow. Its outputs are this step&apos;s.</source>
        <translation>하나의 완전한 Workflow입니다. 그 출력이 이 스텝의 출력이 됩니다.</translation>
    </message>
    <message>
        <source>About how many pixels are looked at along the shorter side.</source>
        <translation>짧은 변을 따라 살펴볼 대략적인 픽셀 수입니다.</translation>
    </message>
    <message>
        <source>Above 1 adds more contrast; below 1 softens it.</source>
        <translation>1보다 크면 대비가 강해지고, 1보다 작으면 약해집니다.</translation>
    </message>
    <message>
        <source>Above this brightness in percent, a place is too light.</source>
        <translation>이 밝기(%)보다 높으면 너무 밝은 곳으로 봅니다.</translation>
    </message>
    <message>
        <source>Absolute Static Crop</source>
        <translation>Absolute Static Crop</translation>
    </message>
    <message>
        <source>After how many frames an absent object is forgotten.</source>
        <translation>객체가 이 프레임 수만큼 보이지 않으면 기록을 지웁니다.</translation>
    </message>
    <message>
        <source>All objects, in the coordinates of the whole image.</source>
        <translation>전체 이미지 좌표로 나타낸 모든 객체입니다.</translation>
    </message>
    <message>
        <source>Also draw the features and their matches.</source>
        <translation>특징점과 일치 관계도 그립니다.</translation>
    </message>
    <message>
        <source>Always “classification”.</source>
        <translation>항상 “classification”입니다.</translation>
    </message>
    <message>
        <source>An http or https address.</source>
        <translation>http 또는 https 주소입니다.</translation>
    </message>
    <message>
        <source>An id for this answer.</source>
        <translation>이 답변의 ID입니다.</translation>
    </message>
    <message>
        <source>An id for this run of the model.</source>
        <translation>이번 모델 실행의 ID입니다.</translation>
    </message>
    <message>
        <source>An image that needs a larger turn is left as it is.</source>
        <translation>필요한 회전이 이 값보다 크면 이미지를 그대로 둡니다.</translation>
    </message>
    <message>
        <source>An image that needs a smaller turn is left as it is.</source>
        <translation>필요한 회전이 이 값보다 작으면 이미지를 그대로 둡니다.</translation>
    </message>
    <message>
        <source>An image&apos;s descriptors from a SIFT step.</source>
        <translation>SIFT 스텝에서 얻은 이미지의 디스크립터입니다.</translation>
    </message>
    <message>
        <source>An image, or a text in English.</source>
        <translation>이미지 또는 영어 텍스트입니다.</translation>
    </message>
    <message>
        <source>An image, or its descriptors from a SIFT step.</source>
        <translation>이미지 또는 SIFT 스텝에서 얻은 디스크립터입니다.</translation>
    </message>
    <message>
        <source>An object has left once it is absent for more frames than this.</source>
        <translation>객체가 이 프레임 수보다 오래 보이지 않으면 떠난 것으로 봅니다.</translation>
    </message>
    <message>
        <source>Anomaly Heatmap Visualization</source>
        <translation>이상 히트맵 시각화</translation>
    </message>
    <message>
        <source>Another, of the same length.</source>
        <translation>길이가 같은 또 하나의 숫자 목록입니다.</translation>
    </message>
    <message>
        <source>Anthropic Claude</source>
        <translation>Anthropic Claude</translation>
    </message>
    <message>
        <source>Any value of the step that this one follows.</source>
        <translation>바로 앞 스텝의 값입니다. 어떤 값이든 괜찮습니다.</translation>
    </message>
    <message>
        <source>Arranges a list of images side by side in one picture.</source>
        <translation>여러 이미지를 한 장에 나란히 배치합니다.</translation>
    </message>
    <message>
        <source>Asks a hosted language model about an image, with your own key, if the job allows the network.</source>
        <translation>작업이 네트워크를 허용하면, 사용자의 키로 호스팅된 언어 모델에 이미지에 관해 질문합니다.</translation>
    </message>
    <message>
        <source>Asks a language model on any server that speaks OpenAI&apos;s protocol, such as llama.cpp, Ollama or vLLM, if the job allows the network.</source>
        <translation>작업이 네트워크를 허용하면, llama.cpp, Ollama, vLLM처럼 OpenAI 프로토콜을 쓰는 서버의 언어 모델에 질문합니다.</translation>
    </message>
    <message>
        <source>Auto Rotate on Edges</source>
        <translation>Auto Rotate on Edges</translation>
    </message>
    <message>
        <source>Automatic makes the text larger on large images and smaller on small ones.</source>
        <translation>Automatic은 큰 이미지에서는 텍스트를 크게, 작은 이미지에서는 작게 표시합니다.</translation>
    </message>
    <message>
        <source>Background Color Visualization</source>
        <translation>Background Color Visualization</translation>
    </message>
    <message>
        <source>Background Subtraction</source>
        <translation>Background Subtraction</translation>
    </message>
    <message>
        <source>Barcode Detection</source>
        <translation>바코드 감지</translation>
    </message>
    <message>
        <source>Below this brightness in percent, a place is too dark.</source>
        <translation>이 밝기(%)보다 낮으면 너무 어두운 곳으로 봅니다.</translation>
    </message>
    <message>
        <source>Blur Visualization</source>
        <translation>Blur Visualization</translation>
    </message>
    <message>
        <source>Blurs each object&apos;s mask, or else its box, for example to hide faces.</source>
        <translation>얼굴 등을 가리도록 각 객체의 마스크를, 마스크가 없으면 상자를 흐리게 합니다.</translation>
    </message>
    <message>
        <source>Blurs the whole image.</source>
        <translation>이미지 전체를 흐리게 합니다.</translation>
    </message>
    <message>
        <source>BoT-SORT Tracker</source>
        <translation>BoT-SORT Tracker</translation>
    </message>
    <message>
        <source>Both images, with a line for each match.</source>
        <translation>일치하는 특징점을 선으로 이은 두 이미지입니다.</translation>
    </message>
    <message>
        <source>Bounding Box Visualization</source>
        <translation>Bounding Box Visualization</translation>
    </message>
    <message>
        <source>Bounding Rectangle</source>
        <translation>Bounding Rectangle</translation>
    </message>
    <message>
        <source>Brighten the middle tones.</source>
        <translation>중간 톤을 밝게 합니다.</translation>
    </message>
    <message>
        <source>Buffer</source>
        <translation>Buffer</translation>
    </message>
    <message>
        <source>By how many frames that class must lead the next one.</source>
        <translation>그 클래스가 2위 클래스보다 앞서야 하는 프레임 수입니다.</translation>
    </message>
    <message>
        <source>By how many standard deviations an edge must stand out from its surroundings.</source>
        <translation>경계가 주변보다 표준 편차의 몇 배만큼 두드러져야 하는지 정합니다.</translation>
    </message>
    <message>
        <source>Byte Tracker</source>
        <translation>Byte Tracker</translation>
    </message>
    <message>
        <source>ByteTrack Tracker</source>
        <translation>ByteTrack Tracker</translation>
    </message>
    <message>
        <source>CLIP Comparison</source>
        <translation>CLIP Comparison</translation>
    </message>
    <message>
        <source>CLIP Embedding</source>
        <translation>CLIP Embedding</translation>
    </message>
    <message>
        <source>CSV Formatter</source>
        <translation>CSV Formatter</translation>
    </message>
    <message>
        <source>Cache Get</source>
        <translation>Cache Get</translation>
    </message>
    <message>
        <source>Cache Set</source>
        <translation>Cache Set</translation>
    </message>
    <message>
        <source>Calms the jitter of tracked boxes, and fills in objects that were missed for a moment.</source>
        <translation>추적 중인 박스의 떨림을 줄이고 잠시 놓친 객체를 채워 넣습니다.</translation>
    </message>
    <message>
        <source>Camera Calibration</source>
        <translation>Camera Calibration</translation>
    </message>
    <message>
        <source>Camera Focus</source>
        <translation>Camera Focus</translation>
    </message>
    <message>
        <source>Chooses a result, such as pass or fail, by conditions.</source>
        <translation>조건에 따라 합격, 불합격 같은 결과를 선택합니다.</translation>
    </message>
    <message>
        <source>Circle Visualization</source>
        <translation>Circle Visualization</translation>
    </message>
    <message>
        <source>Classification Label Visualization</source>
        <translation>Classification Label Visualization</translation>
    </message>
    <message>
        <source>Collects a value from the latest frames into a list.</source>
        <translation>최근 프레임의 값을 목록으로 모읍니다.</translation>
    </message>
    <message>
        <source>Color Visualization</source>
        <translation>Color Visualization</translation>
    </message>
    <message>
        <source>Colours an image by a map of how unusual its places are.</source>
        <translation>각 위치가 얼마나 이상한지 나타낸 지도에 따라 이미지에 색을 입힙니다.</translation>
    </message>
    <message>
        <source>Colours the places where objects have been, by how often.</source>
        <translation>객체가 있었던 곳을 빈도에 따라 색칠합니다.</translation>
    </message>
    <message>
        <source>Colours the places where two models disagree, and leaves clear what both found.</source>
        <translation>두 모델의 결과가 다른 곳을 색칠하고, 둘 다 찾은 곳은 그대로 둡니다.</translation>
    </message>
    <message>
        <source>Compare overlapping boxes of different classes too.</source>
        <translation>클래스가 다른 박스끼리도 겹침을 비교합니다.</translation>
    </message>
    <message>
        <source>Compares two sets of objects, and tells which are gone, which remain and which are new.</source>
        <translation>두 객체 집합을 비교해 사라진 것, 남은 것, 새로 나타난 것을 알려 줍니다.</translation>
    </message>
    <message>
        <source>Conditions with their results, and a default.</source>
        <translation>조건별 결과와 기본값입니다.</translation>
    </message>
    <message>
        <source>Continue If</source>
        <translation>Continue If</translation>
    </message>
    <message>
        <source>Contrast Enhancement</source>
        <translation>Contrast Enhancement</translation>
    </message>
    <message>
        <source>Contrast Equalization</source>
        <translation>Contrast Equalization</translation>
    </message>
    <message>
        <source>Convert Grayscale</source>
        <translation>Convert Grayscale</translation>
    </message>
    <message>
        <source>Corner Visualization</source>
        <translation>Corner Visualization</translation>
    </message>
    <message>
        <source>Cosine Similarity</source>
        <translation>Cosine Similarity</translation>
    </message>
    <message>
        <source>Count a tracked object only when it has moved.</source>
        <translation>추적 중인 객체가 움직였을 때만 셉니다.</translation>
    </message>
    <message>
        <source>Counts each tracked object once as it crosses a line, also between sampled frames and at the edge of the picture.</source>
        <translation>추적한 객체가 선을 넘을 때 한 번씩 셉니다. 샘플링한 프레임 사이와 화면 가장자리에서 넘은 경우도 셉니다.</translation>
    </message>
    <message>
        <source>Counts the pixels of one colour.</source>
        <translation>특정 색상의 픽셀 수를 셉니다.</translation>
    </message>
    <message>
        <source>Counts the tracked objects that cross a line, in each direction.</source>
        <translation>추적 중인 객체가 선을 넘는 횟수를 방향별로 셉니다.</translation>
    </message>
    <message>
        <source>Crop Visualization</source>
        <translation>Crop Visualization</translation>
    </message>
    <message>
        <source>Crossing Counter</source>
        <translation>Crossing Counter</translation>
    </message>
    <message>
        <source>Crossing Visualization</source>
        <translation>Crossing Visualization</translation>
    </message>
    <message>
        <source>Crossings inward since the video began.</source>
        <translation>동영상 시작 이후의 진입 횟수입니다.</translation>
    </message>
    <message>
        <source>Crossings outward since the video began.</source>
        <translation>동영상 시작 이후의 진출 횟수입니다.</translation>
    </message>
    <message>
        <source>Current Time</source>
        <translation>Current Time</translation>
    </message>
    <message>
        <source>Cuts an image into overlapping slices for small objects, and adds the whole image for large ones. Join the results with Stitch by Seams.</source>
        <translation>작은 객체를 위해 이미지를 겹치는 슬라이스로 자르고, 큰 객체를 위해 전체 이미지를 더합니다. 결과는 Stitch by Seams로 합치세요.</translation>
    </message>
    <message>
        <source>Cuts an image into overlapping slices, so that a model sees small objects at full size.</source>
        <translation>모델이 작은 객체를 원래 크기로 볼 수 있도록 이미지를 서로 겹치는 슬라이스로 나눕니다.</translation>
    </message>
    <message>
        <source>Cuts each detected object out of the image, for a second model to look at.</source>
        <translation>두 번째 모델이 분석할 수 있도록 탐지된 각 객체를 이미지에서 잘라 냅니다.</translation>
    </message>
    <message>
        <source>Cuts the same rectangle, given in pixels, out of every image.</source>
        <translation>픽셀로 지정한 직사각형을 모든 이미지에서 똑같이 잘라 냅니다.</translation>
    </message>
    <message>
        <source>Cuts the same share out of every image, whatever its size.</source>
        <translation>이미지 크기와 관계없이 같은 비율의 영역을 잘라 냅니다.</translation>
    </message>
    <message>
        <source>Data Aggregator</source>
        <translation>Data Aggregator</translation>
    </message>
    <message>
        <source>Delta Filter</source>
        <translation>Delta Filter</translation>
    </message>
    <message>
        <source>Derives a value, such as a count or a list of classes.</source>
        <translation>개수나 클래스 목록 같은 값을 계산합니다.</translation>
    </message>
    <message>
        <source>Describes an image by a classifier&apos;s inner numbers, which are alike for like images.</source>
        <translation>분류 모델의 내부 값으로 이미지를 나타냅니다. 비슷한 이미지는 값도 비슷합니다.</translation>
    </message>
    <message>
        <source>Describes an image or a text by numbers that are alike where the meanings are.</source>
        <translation>이미지나 텍스트를 숫자로 나타냅니다. 의미가 비슷하면 숫자도 비슷합니다.</translation>
    </message>
    <message>
        <source>Descriptions in English, such as “a photo of a fox”.</source>
        <translation>“a photo of a fox” 같은 영어 설명입니다.</translation>
    </message>
    <message>
        <source>Detection Event Log</source>
        <translation>Detection Event Log</translation>
    </message>
    <message>
        <source>Detection Offset</source>
        <translation>Detection Offset</translation>
    </message>
    <message>
        <source>Detections Classes Replacement</source>
        <translation>Detections Classes Replacement</translation>
    </message>
    <message>
        <source>Detections Combine</source>
        <translation>Detections Combine</translation>
    </message>
    <message>
        <source>Detections Consensus</source>
        <translation>Detections Consensus</translation>
    </message>
    <message>
        <source>Detections Difference</source>
        <translation>Detections Difference</translation>
    </message>
    <message>
        <source>Detections Filter</source>
        <translation>Detections Filter</translation>
    </message>
    <message>
        <source>Detections List Roll-Up</source>
        <translation>Detections List Roll-Up</translation>
    </message>
    <message>
        <source>Detections Merge</source>
        <translation>Detections Merge</translation>
    </message>
    <message>
        <source>Detections Stabilizer</source>
        <translation>Detections Stabilizer</translation>
    </message>
    <message>
        <source>Detections Stitch</source>
        <translation>Detections Stitch</translation>
    </message>
    <message>
        <source>Detections Transformation</source>
        <translation>Detections Transformation</translation>
    </message>
    <message>
        <source>Dimension Collapse</source>
        <translation>Dimension Collapse</translation>
    </message>
    <message>
        <source>Distance Measurement</source>
        <translation>Distance Measurement</translation>
    </message>
    <message>
        <source>Dominant Color</source>
        <translation>Dominant Color</translation>
    </message>
    <message>
        <source>Dot Visualization</source>
        <translation>Dot Visualization</translation>
    </message>
    <message>
        <source>Draws a box around each object.</source>
        <translation>각 객체 둘레에 박스를 그립니다.</translation>
    </message>
    <message>
        <source>Draws a circle around each object.</source>
        <translation>각 객체 둘레에 원을 그립니다.</translation>
    </message>
    <message>
        <source>Draws a counting line and how many objects have crossed it.</source>
        <translation>집계선과 그 선을 넘은 객체 수를 표시합니다.</translation>
    </message>
    <message>
        <source>Draws a counting line with its name and counts, inside the picture and clear of other lines&apos; counts.</source>
        <translation>Draws a counting line with its name and counts, inside the picture and clear of other lines&apos; counts.</translation>
    </message>
    <message>
        <source>Draws a glow around each segmented object.</source>
        <translation>분할된 각 객체 둘레에 후광을 그립니다.</translation>
    </message>
    <message>
        <source>Draws a ring on the ground under each object.</source>
        <translation>각 객체 아래 바닥에 고리를 그립니다.</translation>
    </message>
    <message>
        <source>Draws each object&apos;s keypoints, or the skeleton that joins them.</source>
        <translation>각 객체의 키포인트 또는 키포인트를 잇는 골격을 그립니다.</translation>
    </message>
    <message>
        <source>Draws the outline of each segmented object.</source>
        <translation>분할된 각 객체의 윤곽선을 그립니다.</translation>
    </message>
    <message>
        <source>Draws the path that objects are expected to follow.</source>
        <translation>객체가 따라가야 하는 경로를 그립니다.</translation>
    </message>
    <message>
        <source>Draws the way that each tracked object has come.</source>
        <translation>추적 중인 각 객체가 지나온 궤적을 그립니다.</translation>
    </message>
    <message>
        <source>Drops doubtful objects, with a threshold for each class.</source>
        <translation>클래스별 임계값으로 신뢰도가 낮은 객체를 걸러 냅니다.</translation>
    </message>
    <message>
        <source>Dynamic Crop</source>
        <translation>Dynamic Crop</translation>
    </message>
    <message>
        <source>Dynamic Zone</source>
        <translation>Dynamic Zone</translation>
    </message>
    <message>
        <source>Each column&apos;s value.</source>
        <translation>각 열의 값입니다.</translation>
    </message>
    <message>
        <source>Each feature&apos;s place, size and angle.</source>
        <translation>각 특징점의 위치, 크기, 각도입니다.</translation>
    </message>
    <message>
        <source>Each object in the coordinates of its crop.</source>
        <translation>해당 크롭의 좌표로 나타낸 각 객체입니다.</translation>
    </message>
    <message>
        <source>Each object once for each of its nearest neighbours.</source>
        <translation>각 객체를 가장 가까운 이웃의 수만큼 반복한 목록입니다.</translation>
    </message>
    <message>
        <source>Each object once.</source>
        <translation>객체마다 하나씩입니다.</translation>
    </message>
    <message>
        <source>Each object&apos;s class, latitude and longitude.</source>
        <translation>각 객체의 클래스, 위도, 경도입니다.</translation>
    </message>
    <message>
        <source>Each object&apos;s width and height in that unit. Empty without a reference.</source>
        <translation>같은 단위로 나타낸 각 객체의 너비와 높이입니다. 기준 객체가 없으면 비어 있습니다.</translation>
    </message>
    <message>
        <source>Each one closes gaps in the edges that are two pixels wider.</source>
        <translation>1씩 늘릴 때마다 경계에서 2픽셀 더 넓은 틈까지 메웁니다.</translation>
    </message>
    <message>
        <source>Each outline&apos;s points, in OpenCV&apos;s form.</source>
        <translation>각 윤곽선의 점(OpenCV 형식)입니다.</translation>
    </message>
    <message>
        <source>Each video, image, slice or crop has a cache of its own.</source>
        <translation>동영상, 이미지, 슬라이스, 크롭마다 별도의 캐시가 있습니다.</translation>
    </message>
    <message>
        <source>Edges that enclose fewer square pixels are ignored.</source>
        <translation>둘러싼 면적(제곱픽셀)이 이 값보다 작은 경계는 무시합니다.</translation>
    </message>
    <message>
        <source>Ellipse Visualization</source>
        <translation>Ellipse Visualization</translation>
    </message>
    <message>
        <source>Embedding Model</source>
        <translation>임베딩 모델</translation>
    </message>
    <message>
        <source>Enlarges or shrinks each zone about its centre.</source>
        <translation>각 구역을 중심 기준으로 확대하거나 축소합니다.</translation>
    </message>
    <message>
        <source>Erosion shrinks light areas and Dilation grows them. Opening removes light specks, Closing dark ones, and the Hats keep only those. Gradient keeps the edges.</source>
        <translation>Erosion은 밝은 영역을 줄이고 Dilation은 넓힙니다. Opening은 밝은 잡티를, Closing은 어두운 잡티를 없애며, Hat 연산은 그 잡티만 남깁니다. Gradient는 경계만 남깁니다.</translation>
    </message>
    <message>
        <source>Expression</source>
        <translation>Expression</translation>
    </message>
    <message>
        <source>Fill the list with empty values until enough frames have passed.</source>
        <translation>프레임이 충분히 쌓일 때까지 목록을 빈 값으로 채웁니다.</translation>
    </message>
    <message>
        <source>Fills values into a text.</source>
        <translation>텍스트에 값을 채워 넣습니다.</translation>
    </message>
    <message>
        <source>Find by Name (YOLO-World)</source>
        <translation>Find by Name (YOLO-World)</translation>
    </message>
    <message>
        <source>Finds and counts the outlines of all shapes that are not black.</source>
        <translation>검은색이 아닌 모든 도형의 윤곽선을 찾아 개수를 셉니다.</translation>
    </message>
    <message>
        <source>Finds and reads QR codes.</source>
        <translation>QR 코드를 찾아서 읽습니다.</translation>
    </message>
    <message>
        <source>Finds and reads bar codes and QR codes.</source>
        <translation>바코드와 QR 코드를 찾아 읽습니다.</translation>
    </message>
    <message>
        <source>Finds each object&apos;s nearest neighbour in another set, and the distance to it.</source>
        <translation>다른 집합에서 각 객체와 가장 가까운 이웃을 찾고 그 거리를 구합니다.</translation>
    </message>
    <message>
        <source>Finds objects and gives a box and an outline for each.</source>
        <translation>객체를 찾아 각각의 박스와 윤곽선을 구합니다.</translation>
    </message>
    <message>
        <source>Finds objects and gives a box for each.</source>
        <translation>객체를 찾아 각각의 박스를 구합니다.</translation>
    </message>
    <message>
        <source>Finds objects and the points of each one&apos;s skeleton.</source>
        <translation>객체를 찾아 각각의 골격을 이루는 키포인트를 구합니다.</translation>
    </message>
    <message>
        <source>Finds spots that can be recognised again at another size or angle.</source>
        <translation>크기나 각도가 달라져도 알아볼 수 있는 특징점을 찾습니다.</translation>
    </message>
    <message>
        <source>Finds the colour that covers most of an image.</source>
        <translation>이미지에서 가장 넓은 면적을 차지하는 색상을 찾습니다.</translation>
    </message>
    <message>
        <source>Finds the copies of a small picture in an image.</source>
        <translation>이미지에서 작은 이미지와 일치하는 부분을 찾습니다.</translation>
    </message>
    <message>
        <source>Finds the things whose names you type, without training.</source>
        <translation>입력한 이름의 대상을 학습 없이 찾습니다.</translation>
    </message>
    <message>
        <source>Finds what moves in a video, without a model.</source>
        <translation>모델 없이 동영상에서 움직이는 부분을 찾습니다.</translation>
    </message>
    <message>
        <source>First Non Empty Or Default</source>
        <translation>First Non Empty Or Default</translation>
    </message>
    <message>
        <source>Fit each side to the mask&apos;s edge. This helps where corners are rounded or hidden.</source>
        <translation>각 변을 마스크의 가장자리에 맞춥니다. 모서리가 둥글거나 가려진 경우에 유용합니다.</translation>
    </message>
    <message>
        <source>Fits the smallest rectangle, at any angle, around each mask.</source>
        <translation>각 마스크를 둘러싸는 가장 작은 직사각형을 회전까지 고려해 구합니다.</translation>
    </message>
    <message>
        <source>Fitted Label Visualization</source>
        <translation>Fitted Label Visualization</translation>
    </message>
    <message>
        <source>Flags the frames whose embedding changes unusually fast or slowly.</source>
        <translation>임베딩이 유난히 빠르거나 느리게 변하는 프레임을 찾아냅니다.</translation>
    </message>
    <message>
        <source>Flags the frames whose embedding is unlike those of the latest frames.</source>
        <translation>임베딩이 최근 프레임과 크게 다른 프레임을 찾아냅니다.</translation>
    </message>
    <message>
        <source>Follows objects from frame to frame and gives each a lasting id.</source>
        <translation>프레임마다 객체를 추적하고 각각에 고유 ID를 부여합니다.</translation>
    </message>
    <message>
        <source>Follows objects that are often hidden or change direction, and gives each a lasting id.</source>
        <translation>자주 가려지거나 방향을 바꾸는 객체를 추적하고 각각에 고유 ID를 부여합니다.</translation>
    </message>
    <message>
        <source>Follows objects that move steadily and are rarely hidden, and gives each a lasting id.</source>
        <translation>일정하게 움직이고 거의 가려지지 않는 객체를 추적하고 각각에 고유 ID를 부여합니다.</translation>
    </message>
    <message>
        <source>Follows objects whose boxes change shape, and gives each a lasting id.</source>
        <translation>박스 모양이 변하는 객체를 추적하고 각각에 고유 ID를 부여합니다.</translation>
    </message>
    <message>
        <source>Follows objects, also through doubtful detections, and gives each a lasting id.</source>
        <translation>불확실한 탐지 결과까지 활용해 객체를 추적하고 각각에 고유 ID를 부여합니다.</translation>
    </message>
    <message>
        <source>For &apos;collimate&apos;: by how many more pixels a line may step up or down.</source>
        <translation>&apos;collimate&apos;에서 줄이 위아래로 더 어긋나도 되는 픽셀 수입니다.</translation>
    </message>
    <message>
        <source>For &apos;otsu&apos;: above 1 gives fewer spaces, below 1 more.</source>
        <translation>&apos;otsu&apos;에서 1보다 크면 공백이 줄고, 1보다 작으면 늘어납니다.</translation>
    </message>
    <message>
        <source>For KEYPOINT, the one to measure from.</source>
        <translation>KEYPOINT일 때 측정을 시작할 키포인트입니다.</translation>
    </message>
    <message>
        <source>For KEYPOINT, the one to measure to.</source>
        <translation>KEYPOINT일 때 측정이 끝나는 키포인트입니다.</translation>
    </message>
    <message>
        <source>For each description the cosine between it and the image, from -1 to 1.</source>
        <translation>각 설명과 이미지 사이의 코사인 유사도이며, -1부터 1까지입니다.</translation>
    </message>
    <message>
        <source>For each name, a list of sum, avg, max, min, values_difference, count, distinct, count_distinct or values_counts. Each makes an output NAME_MODE.</source>
        <translation>이름마다 sum, avg, max, min, values_difference, count, distinct, count_distinct, values_counts 중에서 고른 목록입니다. 각각 NAME_MODE 형식의 출력이 됩니다.</translation>
    </message>
    <message>
        <source>For each such pair, the two objects and the share that is covered.</source>
        <translation>조건에 맞는 각 쌍의 두 객체와 가려진 비율입니다.</translation>
    </message>
    <message>
        <source>For how many frames a new object inherits the class of one that vanished in its place.</source>
        <translation>같은 자리에서 사라진 객체의 클래스를 새 객체가 이어받을 수 있는 프레임 수입니다.</translation>
    </message>
    <message>
        <source>For how many frames in a row an object must be seen to get an id.</source>
        <translation>객체가 ID를 받으려면 연속으로 보여야 하는 프레임 수입니다.</translation>
    </message>
    <message>
        <source>For how many seconds a hidden object keeps its id.</source>
        <translation>가려진 객체가 ID를 유지하는 시간(초)입니다.</translation>
    </message>
    <message>
        <source>Forget the earlier frames first.</source>
        <translation>이전 프레임을 먼저 지웁니다.</translation>
    </message>
    <message>
        <source>Frame Delay</source>
        <translation>Frame Delay</translation>
    </message>
    <message>
        <source>From -1 to 1. Written as null if an embedding is all zeros.</source>
        <translation>-1에서 1 사이의 값입니다. 임베딩의 값이 모두 0이면 null로 기록됩니다.</translation>
    </message>
    <message>
        <source>Gathers the values of an image&apos;s slices or crops into one list.</source>
        <translation>한 이미지의 슬라이스나 크롭에서 나온 값을 하나의 목록으로 모읍니다.</translation>
    </message>
    <message>
        <source>GeoTag Detection</source>
        <translation>GeoTag Detection</translation>
    </message>
    <message>
        <source>Give the objects of the first frame their ids at once.</source>
        <translation>첫 프레임의 객체에는 즉시 ID를 부여합니다.</translation>
    </message>
    <message>
        <source>Gives a class to every pixel. It runs on the CPU.</source>
        <translation>모든 픽셀에 클래스를 지정합니다. CPU에서 실행됩니다.</translation>
    </message>
    <message>
        <source>Gives a value as it was some frames ago.</source>
        <translation>몇 프레임 전의 값을 제공합니다.</translation>
    </message>
    <message>
        <source>Gives each object a lasting id and one class, also at a few frames a second.</source>
        <translation>초당 프레임 수가 적어도 각 객체에 변하지 않는 ID와 하나의 클래스를 부여합니다.</translation>
    </message>
    <message>
        <source>Gives each object that was found a mask, and keeps all else about it.</source>
        <translation>찾은 객체마다 마스크를 만들고, 나머지 정보는 그대로 둡니다.</translation>
    </message>
    <message>
        <source>Gives each object the class that a classifier found for its crop.</source>
        <translation>분류 모델이 크롭에서 찾은 클래스를 각 객체에 지정합니다.</translation>
    </message>
    <message>
        <source>Gives the objects on a drone&apos;s picture their latitude and longitude.</source>
        <translation>드론 이미지 속 객체의 위도와 경도를 구합니다.</translation>
    </message>
    <message>
        <source>Gives the time of the frame, or of the image&apos;s file. No clock is read.</source>
        <translation>프레임 또는 이미지 파일의 시각을 제공합니다. 시스템 시계는 읽지 않습니다.</translation>
    </message>
    <message>
        <source>Gives what a Cache Set last kept under a key, or false. Steps with fewer steps before them run first.</source>
        <translation>Cache Set이 해당 키에 마지막으로 보관한 값을 제공하며, 없으면 false입니다. 선행 스텝이 적은 스텝부터 실행됩니다.</translation>
    </message>
    <message>
        <source>Google Gemini</source>
        <translation>Google Gemini</translation>
    </message>
    <message>
        <source>Google Gemma</source>
        <translation>Google Gemma</translation>
    </message>
    <message>
        <source>Grid Visualization</source>
        <translation>Grid Visualization</translation>
    </message>
    <message>
        <source>Grow the view to take in this point of every object, such as BOTTOM_CENTER, or ALL of its box. If empty, the view stays.</source>
        <translation>모든 객체의 이 기준점(예: BOTTOM_CENTER) 또는 박스 전체(ALL)가 들어오도록 화면을 넓힙니다. 비워 두면 넓히지 않습니다.</translation>
    </message>
    <message>
        <source>Grows or shrinks an image&apos;s light areas, to remove specks or close gaps.</source>
        <translation>이미지의 밝은 영역을 넓히거나 줄여 잡티를 없애고 틈을 메웁니다.</translation>
    </message>
    <message>
        <source>HTTP headers.</source>
        <translation>HTTP 헤더입니다.</translation>
    </message>
    <message>
        <source>Halo Visualization</source>
        <translation>Halo Visualization</translation>
    </message>
    <message>
        <source>Has no effect, as in Roboflow&apos;s default back end.</source>
        <translation>Roboflow의 기본 백엔드와 마찬가지로 아무 효과가 없습니다.</translation>
    </message>
    <message>
        <source>Heatmap Visualization</source>
        <translation>Heatmap Visualization</translation>
    </message>
    <message>
        <source>Higher is sharper. Compare it only between pictures of the same scene.</source>
        <translation>높을수록 선명합니다. 같은 장면을 찍은 이미지끼리만 비교하세요.</translation>
    </message>
    <message>
        <source>Highlights a zone of the image.</source>
        <translation>이미지의 한 구역을 강조합니다.</translation>
    </message>
    <message>
        <source>How alike a place must be, up to 1 for a perfect copy.</source>
        <translation>일치로 볼 최소 유사도입니다. 완전히 같으면 1입니다.</translation>
    </message>
    <message>
        <source>How closely the model looks at the image.</source>
        <translation>모델이 이미지를 얼마나 자세히 보는지 정합니다.</translation>
    </message>
    <message>
        <source>How far a detection may stray from where its object was expected, from 0 to 1. Raise it for fast objects.</source>
        <translation>탐지 결과가 객체의 예상 위치에서 벗어나도 되는 정도(0~1)입니다. 객체가 빠르면 높이세요.</translation>
    </message>
    <message>
        <source>How far a point of an outline may move, in pixels.</source>
        <translation>윤곽선의 점이 이동할 수 있는 거리(픽셀)입니다.</translation>
    </message>
    <message>
        <source>How far an object&apos;s heat reaches, in pixels.</source>
        <translation>객체의 열이 퍼지는 반경(픽셀)입니다.</translation>
    </message>
    <message>
        <source>How far away a neighbour may be, in pixels. If empty, any distance.</source>
        <translation>이웃까지의 최대 거리(픽셀)입니다. 비워 두면 제한이 없습니다.</translation>
    </message>
    <message>
        <source>How far colours blur into each other, in pixels.</source>
        <translation>색상이 서로 번지는 범위(픽셀)입니다.</translation>
    </message>
    <message>
        <source>How far from an outline edges are looked for, in pixels.</source>
        <translation>윤곽선 주변에서 경계를 찾을 범위(픽셀)입니다.</translation>
    </message>
    <message>
        <source>How far red, green and blue may each be off, on a scale of 0 to 255.</source>
        <translation>빨강, 초록, 파랑 각각의 허용 오차(0~255)입니다.</translation>
    </message>
    <message>
        <source>How far the background&apos;s corners are rounded, in pixels.</source>
        <translation>배경 모서리의 둥글기(픽셀)입니다.</translation>
    </message>
    <message>
        <source>How far the label&apos;s corners are rounded, in pixels.</source>
        <translation>라벨 모서리의 둥글기(픽셀)입니다.</translation>
    </message>
    <message>
        <source>How far to cover what lies outside an object&apos;s mask: 0 not at all, 1 fully.</source>
        <translation>객체의 마스크 바깥을 가리는 정도입니다. 0이면 가리지 않고 1이면 완전히 가립니다.</translation>
    </message>
    <message>
        <source>How far to look back: -1 is the frame before. Skipped frames count too.</source>
        <translation>거슬러 올라갈 프레임 수입니다. -1은 바로 앞 프레임이며, 건너뛴 프레임도 셉니다.</translation>
    </message>
    <message>
        <source>How long a hidden object keeps its id, in frames at 30 frames a second.</source>
        <translation>가려진 객체가 ID를 유지하는 기간(초당 30프레임 기준의 프레임 수)입니다.</translation>
    </message>
    <message>
        <source>How many are gone.</source>
        <translation>사라진 객체의 수입니다.</translation>
    </message>
    <message>
        <source>How many colours to take from a Matplotlib palette.</source>
        <translation>Matplotlib 팔레트에서 가져올 색상의 수입니다.</translation>
    </message>
    <message>
        <source>How many corners each zone has.</source>
        <translation>각 구역의 꼭짓점 수입니다.</translation>
    </message>
    <message>
        <source>How many features match.</source>
        <translation>일치하는 특징점의 수입니다.</translation>
    </message>
    <message>
        <source>How many features must match for the images to show the same thing.</source>
        <translation>두 이미지를 같은 대상으로 판단하려면 일치해야 하는 특징점의 수입니다.</translation>
    </message>
    <message>
        <source>How many frames back a trace reaches.</source>
        <translation>궤적으로 남길 프레임 수입니다.</translation>
    </message>
    <message>
        <source>How many frames in a row another class needs to take over.</source>
        <translation>다른 클래스로 바뀌는 데 필요한 연속 프레임 수입니다.</translation>
    </message>
    <message>
        <source>How many frames the background is learnt from.</source>
        <translation>배경 학습에 사용할 프레임 수입니다.</translation>
    </message>
    <message>
        <source>How many frames the sliding window holds.</source>
        <translation>슬라이딩 윈도에 담을 프레임 수입니다.</translation>
    </message>
    <message>
        <source>How many frames to keep, from 1 to 64.</source>
        <translation>보관할 프레임 수(1~64)입니다.</translation>
    </message>
    <message>
        <source>How many frames to learn from before judging any.</source>
        <translation>판단을 시작하기 전에 학습할 프레임 수입니다.</translation>
    </message>
    <message>
        <source>How many have appeared.</source>
        <translation>새로 나타난 객체의 수입니다.</translation>
    </message>
    <message>
        <source>How many have not been seen for long enough.</source>
        <translation>아직 충분히 오래 보이지 않아 기록되지 않은 객체의 수입니다.</translation>
    </message>
    <message>
        <source>How many models must find an object. With 1, all objects are kept.</source>
        <translation>객체를 찾아야 하는 모델의 수입니다. 1이면 모든 객체를 남깁니다.</translation>
    </message>
    <message>
        <source>How many objects are logged.</source>
        <translation>기록된 객체의 수입니다.</translation>
    </message>
    <message>
        <source>How many objects came in, from a Line Counter step.</source>
        <translation>Line Counter 스텝에서 얻은 진입 객체 수입니다.</translation>
    </message>
    <message>
        <source>How many objects count as present: a number, or a number for each class.</source>
        <translation>존재한다고 판단하는 데 필요한 객체 수입니다. 숫자 하나 또는 클래스별 숫자로 지정합니다.</translation>
    </message>
    <message>
        <source>How many objects must be gone for &apos;verified&apos; to be true.</source>
        <translation>&apos;verified&apos;가 참이 되려면 사라져야 하는 객체의 수입니다.</translation>
    </message>
    <message>
        <source>How many objects to remember when telling new ones from those seen before.</source>
        <translation>새 객체와 이미 본 객체를 구분하기 위해 기억할 객체의 수입니다.</translation>
    </message>
    <message>
        <source>How many objects went out, from a Line Counter step.</source>
        <translation>Line Counter 스텝에서 얻은 진출 객체 수입니다.</translation>
    </message>
    <message>
        <source>How many of the latest frames to compare with. If empty, all.</source>
        <translation>비교할 최근 프레임의 수입니다. 비워 두면 모든 프레임과 비교합니다.</translation>
    </message>
    <message>
        <source>How many partners are tried for each feature. With fewer than 2, none is found.</source>
        <translation>특징점마다 대조할 후보의 수입니다. 2보다 작으면 아무것도 찾지 못합니다.</translation>
    </message>
    <message>
        <source>How many pixels a shared feature may be out of place.</source>
        <translation>공통 특징점 위치의 허용 오차(픽셀)입니다.</translation>
    </message>
    <message>
        <source>How many pixels an object must move to count again.</source>
        <translation>객체를 다시 세려면 움직여야 하는 거리(픽셀)입니다.</translation>
    </message>
    <message>
        <source>How many pixels around each object are blurred too.</source>
        <translation>각 객체 주변에서 함께 흐리게 할 픽셀 수입니다.</translation>
    </message>
    <message>
        <source>How many pixels have the colour.</source>
        <translation>해당 색상인 픽셀의 수입니다.</translation>
    </message>
    <message>
        <source>How many pixels long your unit is: one centimetre, for example.</source>
        <translation>사용할 단위(예: 1센티미터)에 해당하는 픽셀 수입니다.</translation>
    </message>
    <message>
        <source>How many pixels make a metre. With 1, speeds are in pixels a second.</source>
        <translation>1미터에 해당하는 픽셀 수입니다. 1이면 속력의 단위가 초당 픽셀이 됩니다.</translation>
    </message>
    <message>
        <source>How many shapes there are.</source>
        <translation>도형의 수입니다.</translation>
    </message>
    <message>
        <source>How many standard deviations more like the average it is than usual.</source>
        <translation>평균과의 유사도가 평소보다 표준 편차의 몇 배만큼 높은지 나타냅니다.</translation>
    </message>
    <message>
        <source>How many there are.</source>
        <translation>일치 항목의 수입니다.</translation>
    </message>
    <message>
        <source>How many times at most the groups are improved.</source>
        <translation>그룹을 개선하는 최대 반복 횟수입니다.</translation>
    </message>
    <message>
        <source>How many times larger each object is shown.</source>
        <translation>각 객체를 표시할 확대 배율입니다.</translation>
    </message>
    <message>
        <source>How many values to keep.</source>
        <translation>보관할 값의 수입니다.</translation>
    </message>
    <message>
        <source>How much a detection must overlap where its object was expected. Lower it for fast objects.</source>
        <translation>탐지 결과가 객체의 예상 위치와 겹쳐야 하는 정도입니다. 객체가 빠르면 낮추세요.</translation>
    </message>
    <message>
        <source>How much a pixel must differ from the background. Lower is more sensitive.</source>
        <translation>픽셀이 배경과 달라야 하는 정도입니다. 낮을수록 민감합니다.</translation>
    </message>
    <message>
        <source>How much each of its numbers varies.</source>
        <translation>임베딩을 이루는 각 값의 변동 폭입니다.</translation>
    </message>
    <message>
        <source>How much it costs a pair to be in different places.</source>
        <translation>두 객체의 위치가 다를 때 매기는 비용입니다.</translation>
    </message>
    <message>
        <source>How much it costs a pair to have different classes.</source>
        <translation>두 객체의 클래스가 다를 때 매기는 비용입니다.</translation>
    </message>
    <message>
        <source>How much it counts that an object keeps its direction.</source>
        <translation>객체가 방향을 유지하는 것에 두는 가중치입니다.</translation>
    </message>
    <message>
        <source>How much objects of one class must overlap to merge. With 0, any overlap is enough.</source>
        <translation>같은 클래스의 객체를 병합하려면 겹쳐야 하는 정도입니다. 0이면 조금만 겹쳐도 병합합니다.</translation>
    </message>
    <message>
        <source>How much of the code may be damaged. More makes it larger.</source>
        <translation>코드가 손상되어도 읽을 수 있는 정도입니다. 높을수록 코드가 커집니다.</translation>
    </message>
    <message>
        <source>How much taller a box becomes, half on each side.</source>
        <translation>박스의 높이를 늘릴 양입니다. 위아래에 절반씩 더합니다.</translation>
    </message>
    <message>
        <source>How much the model thinks before it answers.</source>
        <translation>모델이 답하기 전에 얼마나 생각하는지 정합니다.</translation>
    </message>
    <message>
        <source>How much the two must overlap for that.</source>
        <translation>클래스를 이어받으려면 두 객체가 겹쳐야 하는 정도입니다.</translation>
    </message>
    <message>
        <source>How much two boxes must overlap to be the same object.</source>
        <translation>두 박스를 같은 객체로 보려면 겹쳐야 하는 정도입니다.</translation>
    </message>
    <message>
        <source>How much two detections of a class must overlap to count as one object.</source>
        <translation>같은 클래스의 두 탐지 결과를 한 객체로 보려면 겹쳐야 하는 정도입니다.</translation>
    </message>
    <message>
        <source>How much video goes into one result.</source>
        <translation>결과 하나로 집계할 동영상 구간의 길이입니다.</translation>
    </message>
    <message>
        <source>How much wider a box becomes, half on each side.</source>
        <translation>박스의 너비를 늘릴 양입니다. 좌우에 절반씩 더합니다.</translation>
    </message>
    <message>
        <source>How often, in frames, to look for objects that have left.</source>
        <translation>떠난 객체를 확인하는 주기(프레임)입니다.</translation>
    </message>
    <message>
        <source>How round the corners are, from 0 (sharp) to 1.</source>
        <translation>모서리의 둥글기입니다. 0(각짐)에서 1 사이입니다.</translation>
    </message>
    <message>
        <source>How strongly that colour shows, from 0 (not at all) to 1 (fully).</source>
        <translation>배경색의 불투명도입니다. 0은 완전히 투명하고 1은 완전히 불투명합니다.</translation>
    </message>
    <message>
        <source>How strongly the colour shows, from 0 (not at all) to 1 (fully).</source>
        <translation>색상의 불투명도입니다. 0은 완전히 투명하고 1은 완전히 불투명합니다.</translation>
    </message>
    <message>
        <source>How the image&apos;s main lines should run; `either` takes the smaller turn.</source>
        <translation>이미지의 주요 선을 맞출 방향입니다. `either`는 회전이 더 작은 쪽을 택합니다.</translation>
    </message>
    <message>
        <source>How the model is asked to give boxes.</source>
        <translation>모델에 요청할 박스 형식입니다.</translation>
    </message>
    <message>
        <source>How the objects&apos; confidences become the presence confidence.</source>
        <translation>객체의 신뢰도로 존재 신뢰도를 구하는 방식입니다.</translation>
    </message>
    <message>
        <source>How the votes&apos; confidences and classes become the object&apos;s.</source>
        <translation>각 표의 신뢰도와 클래스로 객체의 신뢰도와 클래스를 정하는 방식입니다.</translation>
    </message>
    <message>
        <source>How they were made. Compare only embeddings with the same space_id.</source>
        <translation>값을 만든 방법입니다. space_id가 같은 임베딩끼리만 비교하세요.</translation>
    </message>
    <message>
        <source>How to blur. Median removes specks, and bilateral keeps edges sharp.</source>
        <translation>블러 방식입니다. median은 잡티를 없애고, bilateral은 경계를 선명하게 유지합니다.</translation>
    </message>
    <message>
        <source>How unambiguous a match must be, from 0 to 1. Lower is stricter.</source>
        <translation>일치가 얼마나 분명해야 하는지(0~1)를 정합니다. 낮을수록 엄격합니다.</translation>
    </message>
    <message>
        <source>How well two pieces must agree, where their slices overlap, to be one object.</source>
        <translation>두 조각을 한 객체로 보려면 슬라이스가 겹치는 곳에서 얼마나 일치해야 하는지입니다.</translation>
    </message>
    <message>
        <source>Icon Visualization</source>
        <translation>Icon Visualization</translation>
    </message>
    <message>
        <source>Identify Changes</source>
        <translation>Identify Changes</translation>
    </message>
    <message>
        <source>Identify Outliers</source>
        <translation>Identify Outliers</translation>
    </message>
    <message>
        <source>If so, a confidence for each class.</source>
        <translation>객체 수가 충분할 때의 클래스별 신뢰도입니다.</translation>
    </message>
    <message>
        <source>Image Blur</source>
        <translation>Image Blur</translation>
    </message>
    <message>
        <source>Image Contours</source>
        <translation>Image Contours</translation>
    </message>
    <message>
        <source>Image Preprocessing</source>
        <translation>Image Preprocessing</translation>
    </message>
    <message>
        <source>Image Slicer</source>
        <translation>Image Slicer</translation>
    </message>
    <message>
        <source>Image Stack</source>
        <translation>Image Stack</translation>
    </message>
    <message>
        <source>Image Threshold</source>
        <translation>Image Threshold</translation>
    </message>
    <message>
        <source>In absolute mode, pixels from the left edge.</source>
        <translation>absolute 모드에서 왼쪽 가장자리로부터의 거리(픽셀)입니다.</translation>
    </message>
    <message>
        <source>In absolute mode, pixels from the top edge.</source>
        <translation>absolute 모드에서 위쪽 가장자리로부터의 거리(픽셀)입니다.</translation>
    </message>
    <message>
        <source>In custom mode, results that score lower are left out.</source>
        <translation>custom 모드에서 점수가 이 값보다 낮은 결과는 제외합니다.</translation>
    </message>
    <message>
        <source>In place of a definition, the name or the Roboflow id of a saved Workflow.</source>
        <translation>정의 대신 쓸, 저장된 Workflow의 이름 또는 Roboflow ID입니다.</translation>
    </message>
    <message>
        <source>In relative mode, the part of the image that the text goes to.</source>
        <translation>relative 모드에서 텍스트를 놓을 이미지상의 위치입니다.</translation>
    </message>
    <message>
        <source>In static mode, pixels from the left edge; below 0, from the right.</source>
        <translation>static 모드에서 왼쪽 가장자리로부터의 거리(픽셀)입니다. 음수이면 오른쪽이 기준입니다.</translation>
    </message>
    <message>
        <source>In static mode, pixels from the top edge; below 0, from the bottom.</source>
        <translation>static 모드에서 위쪽 가장자리로부터의 거리(픽셀)입니다. 음수이면 아래쪽이 기준입니다.</translation>
    </message>
    <message>
        <source>Inner Workflow</source>
        <translation>Inner Workflow</translation>
    </message>
    <message>
        <source>Instance Segmentation Model</source>
        <translation>Instance Segmentation Model</translation>
    </message>
    <message>
        <source>Instructions that precede the prompt.</source>
        <translation>프롬프트 앞에 오는 지시문입니다.</translation>
    </message>
    <message>
        <source>Into how many groups the colours are sorted. The largest group wins.</source>
        <translation>색상을 나눌 그룹의 수입니다. 가장 큰 그룹이 선택됩니다.</translation>
    </message>
    <message>
        <source>Its first number for the lens&apos;s tilt, often 0.</source>
        <translation>렌즈의 기울기를 나타내는 첫 번째 접선 왜곡 계수이며 보통 0입니다.</translation>
    </message>
    <message>
        <source>Its height in centimetres.</source>
        <translation>기준 객체의 높이(센티미터)입니다.</translation>
    </message>
    <message>
        <source>Its second number for the bulge.</source>
        <translation>두 번째 방사 왜곡 계수입니다.</translation>
    </message>
    <message>
        <source>Its second number for the tilt, often 0.</source>
        <translation>두 번째 접선 왜곡 계수이며 보통 0입니다.</translation>
    </message>
    <message>
        <source>Its third number for the bulge, often 0.</source>
        <translation>세 번째 방사 왜곡 계수이며 보통 0입니다.</translation>
    </message>
    <message>
        <source>Its width and height in any unit, such as &apos;8.5,5.4&apos;.</source>
        <translation>기준 객체의 너비와 높이이며 단위는 자유입니다. 예: &apos;8.5,5.4&apos;</translation>
    </message>
    <message>
        <source>Its width in centimetres.</source>
        <translation>기준 객체의 너비(센티미터)입니다.</translation>
    </message>
    <message>
        <source>JSON Parser</source>
        <translation>JSON Parser</translation>
    </message>
    <message>
        <source>Join the pieces of each object (seams), or ignore the overview and do as Detections Stitch does (none, nms, nmm).</source>
        <translation>각 객체의 조각을 합치거나(seams), 전체 이미지를 무시하고 Detections Stitch처럼 처리합니다(none, nms, nmm).</translation>
    </message>
    <message>
        <source>Joins branches: takes the first value that is not null.</source>
        <translation>분기를 합칩니다. null이 아닌 첫 번째 값을 사용합니다.</translation>
    </message>
    <message>
        <source>Joins detected letters or words into text.</source>
        <translation>탐지된 글자나 단어를 이어 텍스트로 만듭니다.</translation>
    </message>
    <message>
        <source>Joins the results of several models, keeping the objects that enough of them found.</source>
        <translation>여러 모델의 결과를 합쳐 충분한 수의 모델이 찾은 객체만 남깁니다.</translation>
    </message>
    <message>
        <source>Joins two overlapping images into one panorama.</source>
        <translation>서로 겹치는 두 이미지를 하나의 파노라마로 이어 붙입니다.</translation>
    </message>
    <message>
        <source>Joins what was found in slices or crops into one result for the whole image.</source>
        <translation>슬라이스나 크롭에서 찾은 결과를 전체 이미지의 결과 하나로 스티칭합니다.</translation>
    </message>
    <message>
        <source>Joins what was found in slices so that each object counts once, also one that is larger than a slice.</source>
        <translation>슬라이스보다 큰 객체도 한 번만 세도록 슬라이스의 탐지 결과를 합칩니다.</translation>
    </message>
    <message>
        <source>Keep a failure out of the outputs; the job&apos;s log still tells of it.</source>
        <translation>실패해도 출력에는 반영하지 않습니다. 작업 로그에는 기록됩니다.</translation>
    </message>
    <message>
        <source>Keep only one of several matches that overlap.</source>
        <translation>서로 겹치는 일치 항목 중 하나만 남깁니다.</translation>
    </message>
    <message>
        <source>Keeps a value under one of up to 100,000 keys, for later steps and frames.</source>
        <translation>이후 스텝과 프레임에서 쓸 수 있도록 값을 키에 보관합니다. 키는 최대 100,000개입니다.</translation>
    </message>
    <message>
        <source>Keeps only the more confident name of an object that was found as two classes, such as both car and truck.</source>
        <translation>car와 truck처럼 두 클래스로 탐지된 객체에서 신뢰도가 더 높은 쪽만 남깁니다.</translation>
    </message>
    <message>
        <source>Keeps the detections that meet a condition.</source>
        <translation>조건에 맞는 탐지 결과만 남깁니다.</translation>
    </message>
    <message>
        <source>Keeps the latest frames of a video as small JPEG files.</source>
        <translation>동영상의 최근 프레임을 작은 JPEG 파일로 보관합니다.</translation>
    </message>
    <message>
        <source>Keeps the objects that overlap one of a given class, such as people on bicycles.</source>
        <translation>자전거를 탄 사람처럼 지정한 클래스의 객체와 겹치는 객체만 남깁니다.</translation>
    </message>
    <message>
        <source>Keypoint Detection Model</source>
        <translation>Keypoint Detection Model</translation>
    </message>
    <message>
        <source>Keypoint Visualization</source>
        <translation>Keypoint Visualization</translation>
    </message>
    <message>
        <source>Keypoints that score lower are left out.</source>
        <translation>점수가 이 값보다 낮은 키포인트는 제외합니다.</translation>
    </message>
    <message>
        <source>Kimi</source>
        <translation>Kimi</translation>
    </message>
    <message>
        <source>Label Visualization</source>
        <translation>Label Visualization</translation>
    </message>
    <message>
        <source>Labels each object in a size that suits it, inside the picture.</source>
        <translation>Labels each object in a size that suits it, inside the picture.</translation>
    </message>
    <message>
        <source>Leave out the objects that are outside the zone.</source>
        <translation>구역 밖의 객체를 제외합니다.</translation>
    </message>
    <message>
        <source>Let the model think before it answers.</source>
        <translation>모델이 답하기 전에 생각하게 합니다.</translation>
    </message>
    <message>
        <source>Letters or words, each with its text as its class.</source>
        <translation>텍스트를 클래스로 가진 글자 또는 단어입니다.</translation>
    </message>
    <message>
        <source>Light shapes on black, as Image Threshold makes them.</source>
        <translation>Image Threshold의 결과처럼 검은 배경에 밝은 도형이 있는 이미지입니다.</translation>
    </message>
    <message>
        <source>Line Counter</source>
        <translation>Line Counter</translation>
    </message>
    <message>
        <source>Line Counter Visualization</source>
        <translation>Line Counter Visualization</translation>
    </message>
    <message>
        <source>Lines between the points (edge), dots (vertex) or their numbers (vertex_label).</source>
        <translation>키포인트를 잇는 선(edge), 점(vertex) 또는 번호(vertex_label)입니다.</translation>
    </message>
    <message>
        <source>Llama 3.2 Vision</source>
        <translation>Llama 3.2 Vision</translation>
    </message>
    <message>
        <source>Llama Vision</source>
        <translation>Llama Vision</translation>
    </message>
    <message>
        <source>Make three masks for each box, and keep the best.</source>
        <translation>박스마다 마스크를 세 개 만들고 가장 좋은 것을 남깁니다.</translation>
    </message>
    <message>
        <source>Makes a QR code from a text.</source>
        <translation>텍스트로 QR 코드를 만듭니다.</translation>
    </message>
    <message>
        <source>Makes boxes larger, so that a crop shows some of an object&apos;s surroundings.</source>
        <translation>크롭에 객체 주변도 담기도록 박스를 키웁니다.</translation>
    </message>
    <message>
        <source>Mark the centre with a cross.</source>
        <translation>중심을 십자로 표시합니다.</translation>
    </message>
    <message>
        <source>Mark the sharpest edges in green.</source>
        <translation>가장 선명한 경계를 초록색으로 표시합니다.</translation>
    </message>
    <message>
        <source>Marks the four corners of each object&apos;s box.</source>
        <translation>각 객체 박스의 네 모서리를 표시합니다.</translation>
    </message>
    <message>
        <source>Mask Area Measurement</source>
        <translation>Mask Area Measurement</translation>
    </message>
    <message>
        <source>Mask Edge Snap</source>
        <translation>Mask Edge Snap</translation>
    </message>
    <message>
        <source>Mask Visualization</source>
        <translation>Mask Visualization</translation>
    </message>
    <message>
        <source>Masks whose quality the model rates lower are left out.</source>
        <translation>모델이 평가한 품질이 이보다 낮은 마스크는 제외합니다.</translation>
    </message>
    <message>
        <source>Measures how alike two embeddings are.</source>
        <translation>두 임베딩의 유사도를 측정합니다.</translation>
    </message>
    <message>
        <source>Measures how far each tracked object&apos;s path is from the one it should take.</source>
        <translation>추적 중인 각 객체가 정해진 경로에서 얼마나 벗어났는지 측정합니다.</translation>
    </message>
    <message>
        <source>Measures how fast each tracked object moves.</source>
        <translation>추적 중인 각 객체의 이동 속도를 측정합니다.</translation>
    </message>
    <message>
        <source>Measures how long each tracked object has been in a zone.</source>
        <translation>추적 중인 각 객체가 구역에 머문 시간을 측정합니다.</translation>
    </message>
    <message>
        <source>Measures how much of each object the objects of another set cover.</source>
        <translation>각 객체가 다른 집합의 객체에 얼마나 가려지는지 측정합니다.</translation>
    </message>
    <message>
        <source>Measures how sharp an image is.</source>
        <translation>이미지의 선명도를 측정합니다.</translation>
    </message>
    <message>
        <source>Measures objects by comparing them with one of known size.</source>
        <translation>크기를 아는 객체와 비교해 객체의 크기를 측정합니다.</translation>
    </message>
    <message>
        <source>Measures the area of each object&apos;s mask, or of its box.</source>
        <translation>각 객체의 마스크 또는 박스 면적을 측정합니다.</translation>
    </message>
    <message>
        <source>Measures the gap between two objects that are seen from straight ahead.</source>
        <translation>정면에서 본 두 객체 사이의 간격을 측정합니다.</translation>
    </message>
    <message>
        <source>Meta Muse</source>
        <translation>Meta Muse</translation>
    </message>
    <message>
        <source>Mistral</source>
        <translation>Mistral</translation>
    </message>
    <message>
        <source>Model Comparison Visualization</source>
        <translation>Model Comparison Visualization</translation>
    </message>
    <message>
        <source>More members for the request&apos;s JSON.</source>
        <translation>요청의 JSON에 추가할 항목입니다.</translation>
    </message>
    <message>
        <source>Morphological Transformation</source>
        <translation>Morphological Transformation</translation>
    </message>
    <message>
        <source>Motion Detection</source>
        <translation>Motion Detection</translation>
    </message>
    <message>
        <source>Moves the objects found in crops back onto the image, and merges duplicates.</source>
        <translation>크롭에서 찾은 객체를 원본 이미지로 옮기고 중복을 병합합니다.</translation>
    </message>
    <message>
        <source>Moves the outlines of masks onto nearby edges of the image.</source>
        <translation>마스크의 윤곽선을 이미지의 가까운 경계에 맞춥니다.</translation>
    </message>
    <message>
        <source>Moving patches of at most this many pixels are ignored.</source>
        <translation>움직이는 영역의 픽셀 수가 이 값 이하이면 무시합니다.</translation>
    </message>
    <message>
        <source>Multi-Label Classification Model</source>
        <translation>Multi-Label Classification Model</translation>
    </message>
    <message>
        <source>Must be `openrouter`: Framemill does not load the model itself.</source>
        <translation>`openrouter`여야 합니다. Framemill은 이 모델을 직접 불러오지 않습니다.</translation>
    </message>
    <message>
        <source>Must be off: making up for a moving camera is not supported.</source>
        <translation>꺼 두어야 합니다. 카메라 움직임 보정은 지원하지 않습니다.</translation>
    </message>
    <message>
        <source>Must be off: the model cannot run code here.</source>
        <translation>꺼야 합니다. 여기서는 모델이 코드를 실행할 수 없습니다.</translation>
    </message>
    <message>
        <source>Nearest Neighbor</source>
        <translation>Nearest Neighbor</translation>
    </message>
    <message>
        <source>OC-SORT Tracker</source>
        <translation>OC-SORT Tracker</translation>
    </message>
    <message>
        <source>Object Detection Model</source>
        <translation>Object Detection Model</translation>
    </message>
    <message>
        <source>Objects of different classes are never the same.</source>
        <translation>클래스가 다르면 항상 다른 객체로 봅니다.</translation>
    </message>
    <message>
        <source>Objects to move into the straightened view.</source>
        <translation>보정된 화면으로 옮길 객체입니다.</translation>
    </message>
    <message>
        <source>Objects whose boxes are measured one by one.</source>
        <translation>박스별로 선명도를 측정할 객체입니다.</translation>
    </message>
    <message>
        <source>Objects with masks.</source>
        <translation>마스크가 있는 객체입니다.</translation>
    </message>
    <message>
        <source>Of two boxes that overlap more than this, only the more confident one stays.</source>
        <translation>두 박스가 이 값보다 많이 겹치면 신뢰도가 높은 쪽만 남깁니다.</translation>
    </message>
    <message>
        <source>On how many frames a class must be seen to be locked.</source>
        <translation>클래스가 고정되려면 관측되어야 하는 프레임 수입니다.</translation>
    </message>
    <message>
        <source>On how many frames an object must be seen to be logged.</source>
        <translation>객체가 기록되려면 보여야 하는 프레임 수입니다.</translation>
    </message>
    <message>
        <source>One box around all, with the lowest of their confidences.</source>
        <translation>모든 객체를 둘러싼 박스 하나입니다. 신뢰도는 그중 가장 낮은 값입니다.</translation>
    </message>
    <message>
        <source>One for each separate piece of each mask.</source>
        <translation>각 마스크에서 떨어져 있는 조각마다 하나씩입니다.</translation>
    </message>
    <message>
        <source>One icon at a fixed place (static), or one on each object (dynamic).</source>
        <translation>아이콘을 고정된 위치에 하나만 놓거나(static) 객체마다 놓습니다(dynamic).</translation>
    </message>
    <message>
        <source>One image for each object; null where its box is empty.</source>
        <translation>객체별 이미지입니다. 박스가 비어 있으면 null입니다.</translation>
    </message>
    <message>
        <source>One mask for each class but the background, with all of its pixels.</source>
        <translation>배경을 제외한 클래스마다 해당 픽셀을 모두 담은 마스크입니다.</translation>
    </message>
    <message>
        <source>One mask of all the edges that were found.</source>
        <translation>찾은 모든 경계를 담은 마스크 하나입니다.</translation>
    </message>
    <message>
        <source>One of two images that overlap.</source>
        <translation>서로 겹치는 두 이미지 중 하나입니다.</translation>
    </message>
    <message>
        <source>Only these classes vote. If empty, all do.</source>
        <translation>이 클래스만 투표에 참여합니다. 비워 두면 모두 참여합니다.</translation>
    </message>
    <message>
        <source>OpenAI</source>
        <translation>OpenAI</translation>
    </message>
    <message>
        <source>OpenAI-Compatible LLM</source>
        <translation>OpenAI-Compatible LLM</translation>
    </message>
    <message>
        <source>OpenCV&apos;s links between the outlines.</source>
        <translation>윤곽선 사이의 계층 관계(OpenCV 형식)입니다.</translation>
    </message>
    <message>
        <source>OpenRouter</source>
        <translation>OpenRouter</translation>
    </message>
    <message>
        <source>Operations that end in detections.</source>
        <translation>최종적으로 탐지 결과를 내놓는 연산입니다.</translation>
    </message>
    <message>
        <source>Operations to apply in turn. SequenceLength counts.</source>
        <translation>차례로 적용할 연산입니다. 개수를 세려면 SequenceLength를 사용하세요.</translation>
    </message>
    <message>
        <source>Operations to apply to them first.</source>
        <translation>이 값에 먼저 적용할 연산입니다.</translation>
    </message>
    <message>
        <source>Outline Boxes (SAM 2)</source>
        <translation>Outline Boxes (SAM 2)</translation>
    </message>
    <message>
        <source>Over how many frames an object&apos;s direction is measured.</source>
        <translation>객체의 방향을 측정할 프레임 수입니다.</translation>
    </message>
    <message>
        <source>Over how many frames motion is averaged, and for how many a missed object is kept.</source>
        <translation>움직임의 평균을 낼 프레임 수이자 놓친 객체를 유지할 프레임 수입니다.</translation>
    </message>
    <message>
        <source>Overlap Analysis</source>
        <translation>Overlap Analysis</translation>
    </message>
    <message>
        <source>Overlap Filter</source>
        <translation>Overlap Filter</translation>
    </message>
    <message>
        <source>Path Deviation</source>
        <translation>Path Deviation</translation>
    </message>
    <message>
        <source>Per-Class Confidence Filter</source>
        <translation>Per-Class Confidence Filter</translation>
    </message>
    <message>
        <source>Perspective Correction</source>
        <translation>Perspective Correction</translation>
    </message>
    <message>
        <source>Pixel Color Count</source>
        <translation>Pixel Color Count</translation>
    </message>
    <message>
        <source>Pixelate Visualization</source>
        <translation>Pixelate Visualization</translation>
    </message>
    <message>
        <source>Pixels below the anchor.</source>
        <translation>기준점에서 아래로 떨어진 거리(픽셀)입니다.</translation>
    </message>
    <message>
        <source>Pixels to the right of the anchor.</source>
        <translation>기준점에서 오른쪽으로 떨어진 거리(픽셀)입니다.</translation>
    </message>
    <message>
        <source>Place the text by its coordinates (absolute), or by an anchor and an offset.</source>
        <translation>텍스트의 위치를 좌표(absolute) 또는 기준점과 오프셋으로 정합니다.</translation>
    </message>
    <message>
        <source>Points at each object with a small triangle.</source>
        <translation>각 객체를 작은 삼각형으로 가리킵니다.</translation>
    </message>
    <message>
        <source>Polygon Visualization</source>
        <translation>Polygon Visualization</translation>
    </message>
    <message>
        <source>Polygon Zone Visualization</source>
        <translation>Polygon Zone Visualization</translation>
    </message>
    <message>
        <source>Poses merge if their points are on average nearer than this, in pixels.</source>
        <translation>키포인트 간 평균 거리가 이 값(픽셀)보다 가까우면 포즈를 병합합니다.</translation>
    </message>
    <message>
        <source>Property Definition</source>
        <translation>Property Definition</translation>
    </message>
    <message>
        <source>Puts a dot on each object.</source>
        <translation>각 객체에 점을 찍습니다.</translation>
    </message>
    <message>
        <source>Puts a small picture on each object, or at a fixed place.</source>
        <translation>각 객체 또는 고정된 위치에 작은 이미지를 놓습니다.</translation>
    </message>
    <message>
        <source>Puts two sets of objects into one.</source>
        <translation>두 객체 집합을 하나로 합칩니다.</translation>
    </message>
    <message>
        <source>QR Code Detection</source>
        <translation>QR Code Detection</translation>
    </message>
    <message>
        <source>QR Code Generator</source>
        <translation>QR Code Generator</translation>
    </message>
    <message>
        <source>Qwen 3.5</source>
        <translation>Qwen 3.5</translation>
    </message>
    <message>
        <source>Qwen 3.6</source>
        <translation>Qwen 3.6</translation>
    </message>
    <message>
        <source>Qwen VL</source>
        <translation>Qwen VL</translation>
    </message>
    <message>
        <source>Rate Limiter</source>
        <translation>Rate Limiter</translation>
    </message>
    <message>
        <source>Reads boxes from a language model&apos;s answer.</source>
        <translation>언어 모델의 답변에서 박스를 읽습니다.</translation>
    </message>
    <message>
        <source>Reads classes from a language model&apos;s answer.</source>
        <translation>언어 모델의 답변에서 클래스를 읽습니다.</translation>
    </message>
    <message>
        <source>Reads named members from a text in JSON.</source>
        <translation>JSON 텍스트에서 지정한 이름의 멤버를 읽습니다.</translation>
    </message>
    <message>
        <source>Records when each tracked object came and went.</source>
        <translation>추적 중인 각 객체가 나타나고 사라진 시점을 기록합니다.</translation>
    </message>
    <message>
        <source>Reference Path Visualization</source>
        <translation>Reference Path Visualization</translation>
    </message>
    <message>
        <source>Relative Static Crop</source>
        <translation>Relative Static Crop</translation>
    </message>
    <message>
        <source>Remove Doubles</source>
        <translation>Remove Doubles</translation>
    </message>
    <message>
        <source>Replaces all objects by one box around them.</source>
        <translation>모든 객체를 전체를 둘러싸는 박스 하나로 바꿉니다.</translation>
    </message>
    <message>
        <source>Report nothing until the background has been learnt.</source>
        <translation>배경 학습이 끝날 때까지 아무것도 보고하지 않습니다.</translation>
    </message>
    <message>
        <source>Resizes, rotates or flips an image.</source>
        <translation>이미지의 크기를 바꾸거나 이미지를 회전 또는 반전합니다.</translation>
    </message>
    <message>
        <source>Results that score lower are left out.</source>
        <translation>점수가 이 값보다 낮은 결과는 제외합니다.</translation>
    </message>
    <message>
        <source>Rows of scores, which are stretched over the image.</source>
        <translation>이미지 전체에 맞춰 늘릴 점수의 행들입니다.</translation>
    </message>
    <message>
        <source>Runs another Workflow as one step.</source>
        <translation>다른 Workflow를 하나의 스텝으로 실행합니다.</translation>
    </message>
    <message>
        <source>Runs one of several steps, chosen by a value.</source>
        <translation>값에 따라 여러 스텝 중 하나를 실행합니다.</translation>
    </message>
    <message>
        <source>Runs some steps only every so often in a video.</source>
        <translation>동영상에서 일부 스텝을 일정한 간격으로만 실행합니다.</translation>
    </message>
    <message>
        <source>Runs some steps only on the frames where a value changes.</source>
        <translation>값이 바뀌는 프레임에서만 일부 스텝을 실행합니다.</translation>
    </message>
    <message>
        <source>Runs some steps only where a condition holds.</source>
        <translation>조건이 참일 때만 일부 스텝을 실행합니다.</translation>
    </message>
    <message>
        <source>SIFT</source>
        <translation>SIFT</translation>
    </message>
    <message>
        <source>SIFT Comparison</source>
        <translation>SIFT Comparison</translation>
    </message>
    <message>
        <source>SORT Tracker</source>
        <translation>SORT Tracker</translation>
    </message>
    <message>
        <source>Says how well each of your descriptions fits an image.</source>
        <translation>각 설명이 이미지에 얼마나 잘 맞는지 알려 줍니다.</translation>
    </message>
    <message>
        <source>Says which classes an image shows, of which there may be several.</source>
        <translation>이미지에 해당하는 클래스를 모두 판별합니다.</translation>
    </message>
    <message>
        <source>Says which one class an image shows.</source>
        <translation>이미지에 해당하는 클래스 하나를 판별합니다.</translation>
    </message>
    <message>
        <source>Seconds from one request to the next, at least: of video, or by the clock between stills.</source>
        <translation>요청 사이의 최소 간격(초)입니다. 동영상은 재생 시간, 사진은 실제 시간을 기준으로 합니다.</translation>
    </message>
    <message>
        <source>Seconds of video for which they still run after it last held.</source>
        <translation>조건이 마지막으로 참이었던 뒤에도 계속 실행할 시간(동영상 기준, 초)입니다.</translation>
    </message>
    <message>
        <source>Seconds of video from one run of them to the next, at least.</source>
        <translation>실행 사이의 최소 간격(동영상 기준, 초)입니다.</translation>
    </message>
    <message>
        <source>Seconds to wait for the answer.</source>
        <translation>응답을 기다릴 시간(초)입니다.</translation>
    </message>
    <message>
        <source>Segment Anything 2</source>
        <translation>Segment Anything 2</translation>
    </message>
    <message>
        <source>Semantic Segmentation Model</source>
        <translation>Semantic Segmentation Model</translation>
    </message>
    <message>
        <source>Send nothing.</source>
        <translation>아무것도 보내지 않습니다.</translation>
    </message>
    <message>
        <source>Sends values to a web address, if the job allows the network. A job that resumes may repeat its last requests.</source>
        <translation>작업에서 네트워크를 허용한 경우 값을 웹 주소로 보냅니다. 작업을 재개하면 마지막 요청이 반복될 수 있습니다.</translation>
    </message>
    <message>
        <source>Separates the light parts of an image from the dark.</source>
        <translation>이미지의 밝은 부분과 어두운 부분을 분리합니다.</translation>
    </message>
    <message>
        <source>Show a panel with the focus value and a brightness chart.</source>
        <translation>초점 값과 밝기 그래프가 있는 패널을 표시합니다.</translation>
    </message>
    <message>
        <source>Shows a flat area that was filmed at an angle as if from straight above.</source>
        <translation>비스듬히 촬영한 평면을 바로 위에서 본 것처럼 보정합니다.</translation>
    </message>
    <message>
        <source>Shows an enlarged copy of each object beside it.</source>
        <translation>각 객체 옆에 확대한 모습을 표시합니다.</translation>
    </message>
    <message>
        <source>Shows what moves in a video in white, its shadows in grey, and the rest in black.</source>
        <translation>동영상에서 움직이는 부분은 흰색, 그림자는 회색, 나머지는 검은색으로 표시합니다.</translation>
    </message>
    <message>
        <source>Single-Label Classification Model</source>
        <translation>Single-Label Classification Model</translation>
    </message>
    <message>
        <source>Size Measurement</source>
        <translation>Size Measurement</translation>
    </message>
    <message>
        <source>Slicer with Overview</source>
        <translation>Slicer with Overview</translation>
    </message>
    <message>
        <source>Sorts, selects, moves or renames detections.</source>
        <translation>탐지 결과를 정렬, 선택, 이동하거나 이름을 바꿉니다.</translation>
    </message>
    <message>
        <source>SpaceXAI Grok</source>
        <translation>SpaceXAI Grok</translation>
    </message>
    <message>
        <source>Specks narrower than this many pixels are ignored.</source>
        <translation>폭이 이 값(픽셀)보다 좁은 잡티는 무시합니다.</translation>
    </message>
    <message>
        <source>Spreads an image&apos;s brightness out, so that details show in poor light.</source>
        <translation>조명이 나빠도 디테일이 보이도록 이미지의 밝기를 고르게 폅니다.</translation>
    </message>
    <message>
        <source>Start an object&apos;s time again when it leaves and comes back.</source>
        <translation>객체가 나갔다가 돌아오면 시간을 처음부터 다시 잽니다.</translation>
    </message>
    <message>
        <source>Stitch Images</source>
        <translation>Stitch Images</translation>
    </message>
    <message>
        <source>Stitch OCR Detections</source>
        <translation>Stitch OCR Detections</translation>
    </message>
    <message>
        <source>Stitch by Seams</source>
        <translation>Stitch by Seams</translation>
    </message>
    <message>
        <source>Stops a tracked object&apos;s class from flickering, by a vote over its frames.</source>
        <translation>여러 프레임에 걸친 투표로 추적 중인 객체의 클래스가 자꾸 바뀌지 않게 합니다.</translation>
    </message>
    <message>
        <source>Straighten the picture too.</source>
        <translation>이미지도 함께 보정합니다.</translation>
    </message>
    <message>
        <source>Straightens a tilted image by its main lines.</source>
        <translation>기울어진 이미지를 주요 선에 맞춰 바로 세웁니다.</translation>
    </message>
    <message>
        <source>Stretches each colour of a dull image to its full range.</source>
        <translation>흐릿한 이미지의 각 색상을 전체 범위로 넓힙니다.</translation>
    </message>
    <message>
        <source>Stretching widens the range of brightness, Histogram evens it out, and Adaptive does that for each part of the image.</source>
        <translation>Stretching은 밝기 범위를 넓히고, Histogram은 밝기를 고르게 하며, Adaptive는 이미지의 부분마다 밝기를 고르게 합니다.</translation>
    </message>
    <message>
        <source>String Template</source>
        <translation>String Template</translation>
    </message>
    <message>
        <source>Stripe places that are too dark in blue, and too light in red.</source>
        <translation>너무 어두운 곳에는 파란색, 너무 밝은 곳에는 빨간색 줄무늬를 표시합니다.</translation>
    </message>
    <message>
        <source>Sums up values over each interval of a video, and gives null in between.</source>
        <translation>동영상의 구간마다 값을 집계하며, 구간 도중에는 null을 출력합니다.</translation>
    </message>
    <message>
        <source>Switch Case</source>
        <translation>Switch Case</translation>
    </message>
    <message>
        <source>Taller frames are shrunk. From 64 to 1080.</source>
        <translation>높이가 이 값(64~1080)보다 큰 프레임은 축소합니다.</translation>
    </message>
    <message>
        <source>Tells whether two images show the same thing, by the features that they share.</source>
        <translation>공통된 특징점으로 두 이미지가 같은 대상을 담고 있는지 판단합니다.</translation>
    </message>
    <message>
        <source>Template Matching</source>
        <translation>Template Matching</translation>
    </message>
    <message>
        <source>Text Display</source>
        <translation>Text Display</translation>
    </message>
    <message>
        <source>Text to put between the pieces, such as a space.</source>
        <translation>조각 사이에 넣을 텍스트(예: 공백)입니다.</translation>
    </message>
    <message>
        <source>Text with places for values, such as {count} or {speed:.1f}.</source>
        <translation>값이 들어갈 자리가 있는 텍스트입니다. 예: {count}, {speed:.1f}</translation>
    </message>
    <message>
        <source>The HTTP method.</source>
        <translation>HTTP 메서드입니다.</translation>
    </message>
    <message>
        <source>The Workflow&apos;s video metadata input.</source>
        <translation>Workflow의 동영상 메타데이터 입력입니다.</translation>
    </message>
    <message>
        <source>The angle that the camera sees from left to right, in degrees.</source>
        <translation>카메라의 수평 화각(도)입니다.</translation>
    </message>
    <message>
        <source>The angle, counter-clockwise.</source>
        <translation>회전 각도(시계 반대 방향)입니다.</translation>
    </message>
    <message>
        <source>The average embedding.</source>
        <translation>평균 임베딩입니다.</translation>
    </message>
    <message>
        <source>The brightness, 0 to 255, that divides dark from light.</source>
        <translation>어두운 부분과 밝은 부분을 나누는 밝기(0~255)입니다.</translation>
    </message>
    <message>
        <source>The brightness, 0 to 255, that passing pixels get.</source>
        <translation>기준을 통과한 픽셀에 적용할 밝기(0~255)입니다.</translation>
    </message>
    <message>
        <source>The calibration&apos;s first number for how straight lines bulge.</source>
        <translation>직선이 휘는 정도를 나타내는 첫 번째 방사 왜곡 계수입니다.</translation>
    </message>
    <message>
        <source>The camera&apos;s height above the ground in metres.</source>
        <translation>지면에서 카메라까지의 높이(미터)입니다.</translation>
    </message>
    <message>
        <source>The camera&apos;s latitude in degrees; south is negative.</source>
        <translation>카메라의 위도(도)입니다. 남위는 음수입니다.</translation>
    </message>
    <message>
        <source>The camera&apos;s longitude in degrees; west is negative.</source>
        <translation>카메라의 경도(도)입니다. 서경은 음수입니다.</translation>
    </message>
    <message>
        <source>The changed image.</source>
        <translation>변경된 이미지입니다.</translation>
    </message>
    <message>
        <source>The changed image. Later steps report positions in it, not in the original.</source>
        <translation>변경된 이미지입니다. 이후 스텝의 좌표는 원본이 아닌 이 이미지가 기준입니다.</translation>
    </message>
    <message>
        <source>The chosen value.</source>
        <translation>선택된 값입니다.</translation>
    </message>
    <message>
        <source>The class of an object that got no answer. If empty, it is left out.</source>
        <translation>분류 결과가 없는 객체에 지정할 클래스입니다. 비워 두면 그 객체는 제외됩니다.</translation>
    </message>
    <message>
        <source>The class of the first object.</source>
        <translation>첫 번째 객체의 클래스입니다.</translation>
    </message>
    <message>
        <source>The class of the merged object.</source>
        <translation>병합된 객체의 클래스입니다.</translation>
    </message>
    <message>
        <source>The class of the object of known size.</source>
        <translation>크기를 아는 기준 객체의 클래스입니다.</translation>
    </message>
    <message>
        <source>The class of the second object.</source>
        <translation>두 번째 객체의 클래스입니다.</translation>
    </message>
    <message>
        <source>The class that other objects must overlap, such as &apos;bicycle&apos;.</source>
        <translation>다른 객체가 겹쳐야 하는 클래스입니다. 예: &apos;bicycle&apos;</translation>
    </message>
    <message>
        <source>The classes that it was given.</source>
        <translation>입력으로 받은 클래스입니다.</translation>
    </message>
    <message>
        <source>The classes to choose from, or to find.</source>
        <translation>고르거나 찾을 클래스입니다.</translation>
    </message>
    <message>
        <source>The classes, each with its confidence.</source>
        <translation>클래스와 각각의 신뢰도입니다.</translation>
    </message>
    <message>
        <source>The classes, whose positions become their ids.</source>
        <translation>클래스 목록이며, 순서가 ID가 됩니다.</translation>
    </message>
    <message>
        <source>The code, as an image.</source>
        <translation>코드 이미지입니다.</translation>
    </message>
    <message>
        <source>The colour behind the text, or transparent.</source>
        <translation>텍스트의 배경색입니다. 투명하게 하려면 transparent를 입력합니다.</translation>
    </message>
    <message>
        <source>The colour behind them.</source>
        <translation>배경색입니다.</translation>
    </message>
    <message>
        <source>The colour of the numbers.</source>
        <translation>번호의 색상입니다.</translation>
    </message>
    <message>
        <source>The colour of the squares, such as BLACK or #102080.</source>
        <translation>칸의 색상입니다. 예: BLACK, #102080</translation>
    </message>
    <message>
        <source>The colour of the text, such as WHITE or #FFFF00.</source>
        <translation>텍스트 색상입니다. 예: WHITE, #FFFF00</translation>
    </message>
    <message>
        <source>The colour of what neither model found.</source>
        <translation>어느 모델도 찾지 않은 부분의 색상입니다.</translation>
    </message>
    <message>
        <source>The colour of what only the first model found.</source>
        <translation>첫 번째 모델만 찾은 부분의 색상입니다.</translation>
    </message>
    <message>
        <source>The colour of what only the second model found.</source>
        <translation>두 번째 모델만 찾은 부분의 색상입니다.</translation>
    </message>
    <message>
        <source>The colour that covers it.</source>
        <translation>마스크 바깥을 가릴 색상입니다.</translation>
    </message>
    <message>
        <source>The colour to count, such as #FF0000 or [255, 0, 0].</source>
        <translation>개수를 셀 색상입니다. 예: #FF0000, [255, 0, 0]</translation>
    </message>
    <message>
        <source>The colour to draw with, such as RED or #5BB573.</source>
        <translation>그릴 때 사용할 색상입니다. 예: RED, #5BB573</translation>
    </message>
    <message>
        <source>The colour, as [red, green, blue].</source>
        <translation>[빨강, 초록, 파랑] 형식의 색상입니다.</translation>
    </message>
    <message>
        <source>The colours of the CUSTOM palette, such as #FF0000 for red.</source>
        <translation>CUSTOM 팔레트의 색상입니다. 예: 빨간색은 #FF0000</translation>
    </message>
    <message>
        <source>The colours. ROBOFLOW leaves the places that score low clear.</source>
        <translation>색상입니다. ROBOFLOW는 점수가 낮은 곳을 투명하게 둡니다.</translation>
    </message>
    <message>
        <source>The condition to test.</source>
        <translation>검사할 조건입니다.</translation>
    </message>
    <message>
        <source>The confidence above which a detection is trusted. A new object needs 0.1 more.</source>
        <translation>신뢰도가 이 값보다 높은 탐지 결과를 확실한 것으로 봅니다. 새 객체는 0.1 더 높아야 합니다.</translation>
    </message>
    <message>
        <source>The confidence from which a detection is trusted.</source>
        <translation>신뢰도가 이 값 이상인 탐지 결과를 확실한 것으로 봅니다.</translation>
    </message>
    <message>
        <source>The confidence that a frame needs to count.</source>
        <translation>프레임이 투표에 반영되는 데 필요한 신뢰도입니다.</translation>
    </message>
    <message>
        <source>The confidence that a new object needs.</source>
        <translation>새 객체에 필요한 신뢰도입니다.</translation>
    </message>
    <message>
        <source>The corners of each object&apos;s zone.</source>
        <translation>각 객체 구역의 꼭짓점입니다.</translation>
    </message>
    <message>
        <source>The corners of the area to watch, as [[x, y], ...]. Without it, the whole frame.</source>
        <translation>감시할 영역의 꼭짓점([[x, y], ...])입니다. 지정하지 않으면 프레임 전체를 감시합니다.</translation>
    </message>
    <message>
        <source>The crop&apos;s centre, as a share of the height from the top.</source>
        <translation>위쪽에서 크롭 중심까지의 거리(높이에 대한 비율)입니다.</translation>
    </message>
    <message>
        <source>The crop&apos;s centre, as a share of the width from the left.</source>
        <translation>왼쪽에서 크롭 중심까지의 거리(너비에 대한 비율)입니다.</translation>
    </message>
    <message>
        <source>The crop&apos;s centre, in pixels from the left.</source>
        <translation>왼쪽에서 크롭 중심까지의 거리(픽셀)입니다.</translation>
    </message>
    <message>
        <source>The crop&apos;s centre, in pixels from the top.</source>
        <translation>위쪽에서 크롭 중심까지의 거리(픽셀)입니다.</translation>
    </message>
    <message>
        <source>The crop&apos;s height in pixels.</source>
        <translation>크롭의 높이(픽셀)입니다.</translation>
    </message>
    <message>
        <source>The crop&apos;s share of the image&apos;s height.</source>
        <translation>이미지 높이에 대한 크롭 높이의 비율입니다.</translation>
    </message>
    <message>
        <source>The crop&apos;s share of the image&apos;s width.</source>
        <translation>이미지 너비에 대한 크롭 너비의 비율입니다.</translation>
    </message>
    <message>
        <source>The crop&apos;s width in pixels.</source>
        <translation>크롭의 너비(픽셀)입니다.</translation>
    </message>
    <message>
        <source>The crops&apos; objects, in the coordinates of the whole image.</source>
        <translation>전체 이미지 좌표로 나타낸 크롭의 객체입니다.</translation>
    </message>
    <message>
        <source>The current frame&apos;s number.</source>
        <translation>현재 프레임의 번호입니다.</translation>
    </message>
    <message>
        <source>The current video frame.</source>
        <translation>현재 동영상 프레임입니다.</translation>
    </message>
    <message>
        <source>The description that fits best.</source>
        <translation>가장 잘 맞는 설명입니다.</translation>
    </message>
    <message>
        <source>The description that fits worst.</source>
        <translation>가장 맞지 않는 설명입니다.</translation>
    </message>
    <message>
        <source>The descriptions as classes, with the cosines for confidences.</source>
        <translation>설명을 클래스로, 코사인 유사도를 신뢰도로 나타낸 것입니다.</translation>
    </message>
    <message>
        <source>The detections that result.</source>
        <translation>연산을 거친 탐지 결과입니다.</translation>
    </message>
    <message>
        <source>The detections to work on.</source>
        <translation>처리할 탐지 결과입니다.</translation>
    </message>
    <message>
        <source>The direction in which to measure the gap.</source>
        <translation>간격을 측정할 방향입니다.</translation>
    </message>
    <message>
        <source>The finished text, of up to a million characters.</source>
        <translation>완성된 텍스트(최대 100만 자)입니다.</translation>
    </message>
    <message>
        <source>The fixed ratio: pixels to a centimetre.</source>
        <translation>고정 비율(1센티미터당 픽셀 수)입니다.</translation>
    </message>
    <message>
        <source>The focal length across, in pixels, from a calibration.</source>
        <translation>캘리브레이션으로 구한 가로 초점 거리(픽셀)입니다.</translation>
    </message>
    <message>
        <source>The focal length down, in pixels.</source>
        <translation>세로 초점 거리(픽셀)입니다.</translation>
    </message>
    <message>
        <source>The four corners of each crop.</source>
        <translation>각 크롭의 네 꼭짓점입니다.</translation>
    </message>
    <message>
        <source>The four corners, as [[x, y], ...], of something that is really a rectangle. Of several such zones the largest is used.</source>
        <translation>실제로는 직사각형인 대상의 네 꼭짓점([[x, y], ...])입니다. 구역이 여러 개면 가장 큰 것을 사용합니다.</translation>
    </message>
    <message>
        <source>The frame, which tells the video.</source>
        <translation>어느 동영상인지 구분하는 데 쓰는 프레임입니다.</translation>
    </message>
    <message>
        <source>The gap in centimetres; 0 if there is none.</source>
        <translation>간격(센티미터)입니다. 간격이 없으면 0입니다.</translation>
    </message>
    <message>
        <source>The gap in pixels.</source>
        <translation>간격(픽셀)입니다.</translation>
    </message>
    <message>
        <source>The greatest height of the icon in pixels.</source>
        <translation>아이콘의 최대 높이(픽셀)입니다.</translation>
    </message>
    <message>
        <source>The greatest width of the icon in pixels.</source>
        <translation>아이콘의 최대 너비(픽셀)입니다.</translation>
    </message>
    <message>
        <source>The grid that helps to frame the picture.</source>
        <translation>구도를 잡는 데 도움이 되는 격자입니다.</translation>
    </message>
    <message>
        <source>The grid&apos;s height in pixels.</source>
        <translation>격자의 높이(픽셀)입니다.</translation>
    </message>
    <message>
        <source>The grid&apos;s width in pixels.</source>
        <translation>격자의 너비(픽셀)입니다.</translation>
    </message>
    <message>
        <source>The height in pixels of the bands that count as one line.</source>
        <translation>한 줄로 간주할 띠의 높이(픽셀)입니다.</translation>
    </message>
    <message>
        <source>The higher, the more the answers vary.</source>
        <translation>높을수록 답변이 다양해집니다.</translation>
    </message>
    <message>
        <source>The highest of them.</source>
        <translation>그중 가장 높은 값입니다.</translation>
    </message>
    <message>
        <source>The hue of the busiest places: 0 is red, 60 green and 120 blue.</source>
        <translation>가장 붐비는 곳의 색조입니다. 0은 빨강, 60은 초록, 120은 파랑입니다.</translation>
    </message>
    <message>
        <source>The hue of the quietest places.</source>
        <translation>가장 한산한 곳의 색조입니다.</translation>
    </message>
    <message>
        <source>The id of the image that it came from.</source>
        <translation>원본 이미지의 ID입니다.</translation>
    </message>
    <message>
        <source>The id of the image, slice or crop.</source>
        <translation>이미지, 슬라이스 또는 크롭의 ID입니다.</translation>
    </message>
    <message>
        <source>The image in grey, with a ring on each feature.</source>
        <translation>특징점마다 원을 그린 흑백 이미지입니다.</translation>
    </message>
    <message>
        <source>The image that is seen at an angle.</source>
        <translation>비스듬히 찍힌 이미지입니다.</translation>
    </message>
    <message>
        <source>The image that the lens has bent.</source>
        <translation>렌즈 왜곡이 있는 이미지입니다.</translation>
    </message>
    <message>
        <source>The image that the model was asked about.</source>
        <translation>모델에 질문했던 이미지입니다.</translation>
    </message>
    <message>
        <source>The image that was sliced or cropped.</source>
        <translation>슬라이스 또는 크롭의 원본 이미지입니다.</translation>
    </message>
    <message>
        <source>The image that was sliced.</source>
        <translation>슬라이스로 자른 원본 이미지입니다.</translation>
    </message>
    <message>
        <source>The image to ask about.</source>
        <translation>질문할 이미지입니다.</translation>
    </message>
    <message>
        <source>The image to change.</source>
        <translation>변경할 이미지입니다.</translation>
    </message>
    <message>
        <source>The image to count in.</source>
        <translation>픽셀 수를 셀 이미지입니다.</translation>
    </message>
    <message>
        <source>The image to cut from.</source>
        <translation>잘라 낼 원본 이미지입니다.</translation>
    </message>
    <message>
        <source>The image to describe.</source>
        <translation>특징을 추출할 이미지입니다.</translation>
    </message>
    <message>
        <source>The image to draw on.</source>
        <translation>그릴 대상 이미지입니다.</translation>
    </message>
    <message>
        <source>The image to look at.</source>
        <translation>분석할 이미지입니다.</translation>
    </message>
    <message>
        <source>The image to search.</source>
        <translation>검색할 이미지입니다.</translation>
    </message>
    <message>
        <source>The image to slice.</source>
        <translation>슬라이스로 나눌 이미지입니다.</translation>
    </message>
    <message>
        <source>The image to work on.</source>
        <translation>처리할 이미지입니다.</translation>
    </message>
    <message>
        <source>The image whose edges the masks should follow.</source>
        <translation>마스크를 맞출 경계가 있는 이미지입니다.</translation>
    </message>
    <message>
        <source>The image with straight lines straight.</source>
        <translation>직선이 곧게 보이도록 보정한 이미지입니다.</translation>
    </message>
    <message>
        <source>The image with the outlines in magenta.</source>
        <translation>윤곽선을 자홍색으로 그린 이미지입니다.</translation>
    </message>
    <message>
        <source>The image, slice or crop to look at.</source>
        <translation>분석할 이미지, 슬라이스 또는 크롭입니다.</translation>
    </message>
    <message>
        <source>The images in rows, on black.</source>
        <translation>검은 배경에 줄지어 배치한 이미지입니다.</translation>
    </message>
    <message>
        <source>The interval&apos;s unit. A run is one frame that reaches this step.</source>
        <translation>구간의 단위입니다. run은 이 스텝에 도달한 프레임 하나를 뜻합니다.</translation>
    </message>
    <message>
        <source>The latest frames as JPEG files, newest first.</source>
        <translation>최근 프레임의 JPEG 파일(최신순)입니다.</translation>
    </message>
    <message>
        <source>The latest values, newest first.</source>
        <translation>최근 값(최신순)입니다.</translation>
    </message>
    <message>
        <source>The length of each corner&apos;s lines in pixels.</source>
        <translation>각 모서리 선의 길이(픽셀)입니다.</translation>
    </message>
    <message>
        <source>The lens is a fisheye, and k1 alone describes it.</source>
        <translation>어안 렌즈로 간주하고 k1만 사용합니다.</translation>
    </message>
    <message>
        <source>The lens&apos;s centre, in pixels from the left.</source>
        <translation>왼쪽에서 렌즈 중심까지의 거리(픽셀)입니다.</translation>
    </message>
    <message>
        <source>The lens&apos;s centre, in pixels from the top.</source>
        <translation>위쪽에서 렌즈 중심까지의 거리(픽셀)입니다.</translation>
    </message>
    <message>
        <source>The line&apos;s two ends in pixels, as [[x, y], [x, y]].</source>
        <translation>선의 양 끝점([[x, y], [x, y]], 픽셀)입니다.</translation>
    </message>
    <message>
        <source>The line&apos;s two ends, as [[x, y], [x, y]]. For a line drawn from left to right, moving up counts as in.</source>
        <translation>선의 양 끝점([[x, y], [x, y]])입니다. 왼쪽에서 오른쪽으로 그은 선에서는 위로 지나가면 진입으로 셉니다.</translation>
    </message>
    <message>
        <source>The local date, as 2025-03-25.</source>
        <translation>현지 날짜입니다. 예: 2025-03-25</translation>
    </message>
    <message>
        <source>The local time, as 13:05:00.</source>
        <translation>현지 시각입니다. 예: 13:05:00</translation>
    </message>
    <message>
        <source>The logged objects that were found on this frame to have left.</source>
        <translation>기록된 객체 중 이 프레임에서 떠난 것으로 확인된 객체입니다.</translation>
    </message>
    <message>
        <source>The longer side, in pixels, of the copy on which the angle is measured.</source>
        <translation>각도 측정에 사용할 사본의 긴 변 길이(픽셀)입니다.</translation>
    </message>
    <message>
        <source>The longest answer, in tokens.</source>
        <translation>답변의 최대 길이(토큰)입니다.</translation>
    </message>
    <message>
        <source>The lowest confidence for all other classes.</source>
        <translation>그 밖의 모든 클래스에 적용할 최소 신뢰도입니다.</translation>
    </message>
    <message>
        <source>The lowest confidence that an agreed object may have.</source>
        <translation>합의된 객체의 최소 신뢰도입니다.</translation>
    </message>
    <message>
        <source>The lowest confidence to keep, by class name.</source>
        <translation>클래스 이름별 최소 신뢰도입니다.</translation>
    </message>
    <message>
        <source>The lowest of them.</source>
        <translation>그중 가장 낮은 값입니다.</translation>
    </message>
    <message>
        <source>The margin, in squares of 10 pixels.</source>
        <translation>여백(한 칸은 10픽셀)입니다.</translation>
    </message>
    <message>
        <source>The members of a structured answer, each with a description.</source>
        <translation>구조화된 답변의 항목과 각 항목의 설명입니다.</translation>
    </message>
    <message>
        <source>The members to read. Each becomes an output, beside error_status.</source>
        <translation>읽을 멤버입니다. error_status와 함께 각각 출력이 됩니다.</translation>
    </message>
    <message>
        <source>The model that answered, which decides how boxes are read.</source>
        <translation>답변한 모델이며, 박스를 읽는 방식을 정합니다.</translation>
    </message>
    <message>
        <source>The model that was used.</source>
        <translation>사용된 모델입니다.</translation>
    </message>
    <message>
        <source>The model&apos;s answer.</source>
        <translation>모델의 답변입니다.</translation>
    </message>
    <message>
        <source>The model&apos;s name.</source>
        <translation>모델의 이름입니다.</translation>
    </message>
    <message>
        <source>The model: its file&apos;s name in a models folder, without .onnx.</source>
        <translation>사용할 모델입니다. 모델 폴더에 있는 파일 이름에서 .onnx를 빼고 입력합니다.</translation>
    </message>
    <message>
        <source>The models must also agree on the class.</source>
        <translation>모델 간에 클래스도 일치해야 합니다.</translation>
    </message>
    <message>
        <source>The moment in the time zone, in ISO 8601.</source>
        <translation>해당 시간대의 시각(ISO 8601)입니다.</translation>
    </message>
    <message>
        <source>The moment, which is written in UTC.</source>
        <translation>UTC로 기록되는 시각입니다.</translation>
    </message>
    <message>
        <source>The most objects to keep in one image or slice.</source>
        <translation>이미지 또는 슬라이스 하나에서 남길 최대 객체 수입니다.</translation>
    </message>
    <message>
        <source>The most requests in flight at once.</source>
        <translation>동시에 보내는 요청의 최대 수입니다.</translation>
    </message>
    <message>
        <source>The most tokens to think with.</source>
        <translation>생각에 쓸 최대 토큰 수입니다.</translation>
    </message>
    <message>
        <source>The names of the classes to keep; empty for all.</source>
        <translation>남길 클래스의 이름입니다. 비워 두면 모두 남깁니다.</translation>
    </message>
    <message>
        <source>The names of the things to find, in English.</source>
        <translation>찾을 대상의 영어 이름입니다.</translation>
    </message>
    <message>
        <source>The new box&apos;s share in the result, against the last frame&apos;s. Lower is steadier.</source>
        <translation>결과에서 이전 프레임의 박스 대비 새 박스가 차지하는 비중입니다. 낮을수록 안정적입니다.</translation>
    </message>
    <message>
        <source>The new height in pixels; null keeps the proportions.</source>
        <translation>새 높이(픽셀)입니다. null이면 비율을 유지합니다.</translation>
    </message>
    <message>
        <source>The new width in pixels; null keeps the proportions.</source>
        <translation>새 너비(픽셀)입니다. null이면 비율을 유지합니다.</translation>
    </message>
    <message>
        <source>The newest frame&apos;s share in the exponential average.</source>
        <translation>지수 이동 평균에서 최신 프레임이 차지하는 비중입니다.</translation>
    </message>
    <message>
        <source>The newest measurement&apos;s share in the smoothed speed. Lower is steadier.</source>
        <translation>평활화한 속력에서 최신 측정값이 차지하는 비중입니다. 낮을수록 안정적입니다.</translation>
    </message>
    <message>
        <source>The number of that fallback class.</source>
        <translation>대체 클래스의 번호입니다.</translation>
    </message>
    <message>
        <source>The numbers that go into the classifier&apos;s last layer, or those that come out.</source>
        <translation>분류 모델의 마지막 층에 들어가는 값 또는 그 층에서 나오는 값입니다.</translation>
    </message>
    <message>
        <source>The numbers, not normalised.</source>
        <translation>정규화하지 않은 값입니다.</translation>
    </message>
    <message>
        <source>The object of known size (the most confident, if there are several), or its corners.</source>
        <translation>크기를 아는 기준 객체(여러 개면 신뢰도가 가장 높은 것) 또는 그 꼭짓점입니다.</translation>
    </message>
    <message>
        <source>The objects after.</source>
        <translation>이후의 객체입니다.</translation>
    </message>
    <message>
        <source>The objects as rectangles, each with its corners, width, height and angle.</source>
        <translation>꼭짓점, 너비, 높이, 각도를 가진 직사각형으로 나타낸 객체입니다.</translation>
    </message>
    <message>
        <source>The objects before.</source>
        <translation>이전의 객체입니다.</translation>
    </message>
    <message>
        <source>The objects found, most confident first.</source>
        <translation>찾은 객체(신뢰도 높은 순)입니다.</translation>
    </message>
    <message>
        <source>The objects in the straightened view.</source>
        <translation>보정된 화면에서의 객체입니다.</translation>
    </message>
    <message>
        <source>The objects of both.</source>
        <translation>두 집합의 모든 객체입니다.</translation>
    </message>
    <message>
        <source>The objects of other classes that overlap it.</source>
        <translation>해당 클래스와 겹치는 다른 클래스의 객체입니다.</translation>
    </message>
    <message>
        <source>The objects that are being followed, each with its tracker id.</source>
        <translation>트래커 ID가 부여된 추적 중인 객체입니다.</translation>
    </message>
    <message>
        <source>The objects that are confident enough.</source>
        <translation>신뢰도가 충분히 높은 객체입니다.</translation>
    </message>
    <message>
        <source>The objects that are gone.</source>
        <translation>사라진 객체입니다.</translation>
    </message>
    <message>
        <source>The objects that are still there.</source>
        <translation>그대로 남아 있는 객체입니다.</translation>
    </message>
    <message>
        <source>The objects that come first.</source>
        <translation>앞에 올 객체입니다.</translation>
    </message>
    <message>
        <source>The objects that each of the models found.</source>
        <translation>각 모델이 찾은 객체입니다.</translation>
    </message>
    <message>
        <source>The objects that enough models found.</source>
        <translation>충분한 수의 모델이 찾은 객체입니다.</translation>
    </message>
    <message>
        <source>The objects that get an icon in dynamic mode.</source>
        <translation>dynamic 모드에서 아이콘을 표시할 객체입니다.</translation>
    </message>
    <message>
        <source>The objects that have appeared.</source>
        <translation>새로 나타난 객체입니다.</translation>
    </message>
    <message>
        <source>The objects that may be covered.</source>
        <translation>가려질 수 있는 객체입니다.</translation>
    </message>
    <message>
        <source>The objects that may cover them.</source>
        <translation>기준 객체를 가릴 수 있는 객체입니다.</translation>
    </message>
    <message>
        <source>The objects that the crops were cut from.</source>
        <translation>크롭을 잘라 낸 원본 객체입니다.</translation>
    </message>
    <message>
        <source>The objects that went in on this frame.</source>
        <translation>이 프레임에서 진입한 객체입니다.</translation>
    </message>
    <message>
        <source>The objects that went out on this frame.</source>
        <translation>이 프레임에서 진출한 객체입니다.</translation>
    </message>
    <message>
        <source>The objects that were found on it.</source>
        <translation>그 이미지에서 찾은 객체입니다.</translation>
    </message>
    <message>
        <source>The objects that were found on this image.</source>
        <translation>이 이미지에서 찾은 객체입니다.</translation>
    </message>
    <message>
        <source>The objects to add after them.</source>
        <translation>뒤에 덧붙일 객체입니다.</translation>
    </message>
    <message>
        <source>The objects to check, from a tracker.</source>
        <translation>트래커가 출력한 객체 중 검사할 대상입니다.</translation>
    </message>
    <message>
        <source>The objects to choose from. No object is its own neighbour.</source>
        <translation>이웃 후보 객체입니다. 자기 자신은 이웃이 되지 않습니다.</translation>
    </message>
    <message>
        <source>The objects to count, from a tracker.</source>
        <translation>트래커가 출력한 객체 중 개수를 셀 대상입니다.</translation>
    </message>
    <message>
        <source>The objects to cut out.</source>
        <translation>잘라 낼 객체입니다.</translation>
    </message>
    <message>
        <source>The objects to filter.</source>
        <translation>필터링할 객체입니다.</translation>
    </message>
    <message>
        <source>The objects to find a neighbour for.</source>
        <translation>이웃을 찾을 객체입니다.</translation>
    </message>
    <message>
        <source>The objects to follow.</source>
        <translation>추적할 객체입니다.</translation>
    </message>
    <message>
        <source>The objects to log, from a tracker.</source>
        <translation>트래커가 출력한 객체 중 기록할 대상입니다.</translation>
    </message>
    <message>
        <source>The objects to look through.</source>
        <translation>검사할 객체입니다.</translation>
    </message>
    <message>
        <source>The objects to measure, from a tracker.</source>
        <translation>트래커가 출력한 객체 중 측정할 대상입니다.</translation>
    </message>
    <message>
        <source>The objects to measure.</source>
        <translation>측정할 객체입니다.</translation>
    </message>
    <message>
        <source>The objects to merge.</source>
        <translation>병합할 객체입니다.</translation>
    </message>
    <message>
        <source>The objects to outline, as they were found on that image.</source>
        <translation>윤곽을 추출할 객체이며, 그 이미지에서 찾은 것이어야 합니다.</translation>
    </message>
    <message>
        <source>The objects to outline. Without any, it outlines what it takes for the foreground.</source>
        <translation>윤곽을 추출할 객체입니다. 하나도 없으면 전경으로 보이는 부분의 윤곽을 추출합니다.</translation>
    </message>
    <message>
        <source>The objects to steady, from a tracker.</source>
        <translation>트래커가 출력한 객체 중 안정화할 대상입니다.</translation>
    </message>
    <message>
        <source>The objects to time, from a tracker.</source>
        <translation>트래커가 출력한 객체 중 시간을 잴 대상입니다.</translation>
    </message>
    <message>
        <source>The objects whose boxes should grow.</source>
        <translation>박스를 키울 객체입니다.</translation>
    </message>
    <message>
        <source>The objects with area_px in pixels and area_converted in your unit squared.</source>
        <translation>픽셀 면적(area_px)과 지정한 단위의 면적(area_converted)이 추가된 객체입니다.</translation>
    </message>
    <message>
        <source>The objects with larger boxes, within the image.</source>
        <translation>이미지 범위 안에서 박스를 키운 객체입니다.</translation>
    </message>
    <message>
        <source>The objects with steadier boxes, then those that were briefly missed.</source>
        <translation>박스가 안정화된 객체이며, 잠시 놓친 객체가 그 뒤에 옵니다.</translation>
    </message>
    <message>
        <source>The objects with their new classes.</source>
        <translation>새 클래스가 지정된 객체입니다.</translation>
    </message>
    <message>
        <source>The objects with their new masks. Their boxes stay as they were.</source>
        <translation>새 마스크가 적용된 객체입니다. 박스는 바뀌지 않습니다.</translation>
    </message>
    <message>
        <source>The objects, among them the two to measure between.</source>
        <translation>거리를 잴 두 객체가 포함된 객체 집합입니다.</translation>
    </message>
    <message>
        <source>The objects, each with its path&apos;s distance from the reference in pixels.</source>
        <translation>기준 경로에서 벗어난 거리(픽셀)가 추가된 객체입니다.</translation>
    </message>
    <message>
        <source>The objects, each with its time in the zone in seconds.</source>
        <translation>구역에 머문 시간(초)이 추가된 객체입니다.</translation>
    </message>
    <message>
        <source>The objects, each with its velocity and speed, plain and smoothed.</source>
        <translation>속도와 속력의 원래 값과 평활화한 값이 추가된 객체입니다.</translation>
    </message>
    <message>
        <source>The objects, each with the distance to its neighbour.</source>
        <translation>이웃까지의 거리가 추가된 객체입니다.</translation>
    </message>
    <message>
        <source>The objects, from a tracker.</source>
        <translation>트래커가 출력한 객체입니다.</translation>
    </message>
    <message>
        <source>The objects, unchanged.</source>
        <translation>입력된 객체 그대로입니다.</translation>
    </message>
    <message>
        <source>The objects, with their locked classes.</source>
        <translation>클래스가 고정된 객체입니다.</translation>
    </message>
    <message>
        <source>The objects, with their zones as masks.</source>
        <translation>구역을 마스크로 가진 객체입니다.</translation>
    </message>
    <message>
        <source>The other one.</source>
        <translation>나머지 이미지입니다.</translation>
    </message>
    <message>
        <source>The outline of each moving patch.</source>
        <translation>움직이는 각 영역의 윤곽선입니다.</translation>
    </message>
    <message>
        <source>The overlap that a doubtful detection needs to continue an object.</source>
        <translation>불확실한 탐지 결과가 기존 객체로 이어지는 데 필요한 겹침입니다.</translation>
    </message>
    <message>
        <source>The overlap, from 0 to 1, above which two matches are one.</source>
        <translation>두 일치 항목이 이 값(0~1)보다 많이 겹치면 하나로 봅니다.</translation>
    </message>
    <message>
        <source>The overlap, times confidence, that is needed to continue an object without an id.</source>
        <translation>아직 ID가 없는 객체로 이어지는 데 필요한 값(겹침 × 신뢰도)입니다.</translation>
    </message>
    <message>
        <source>The overlap, times its confidence, that a trusted detection needs to continue an object.</source>
        <translation>확실한 탐지 결과가 기존 객체로 이어지는 데 필요한 값(겹침 × 신뢰도)입니다.</translation>
    </message>
    <message>
        <source>The pairs of points to join, counted from 1, such as [[1, 2], [2, 3]]. People of 17 or 33 points need none.</source>
        <translation>이을 키포인트의 쌍이며 1부터 셉니다. 예: [[1, 2], [2, 3]]. 키포인트가 17개 또는 33개인 사람은 지정하지 않아도 됩니다.</translation>
    </message>
    <message>
        <source>The panorama; empty if the images share too little.</source>
        <translation>파노라마입니다. 두 이미지가 너무 적게 겹치면 비어 있습니다.</translation>
    </message>
    <message>
        <source>The part of the image; null if it is empty.</source>
        <translation>잘라 낸 이미지입니다. 비어 있으면 null입니다.</translation>
    </message>
    <message>
        <source>The path that objects should take, as [[x, y], ...].</source>
        <translation>객체가 따라가야 하는 경로([[x, y], ...])입니다.</translation>
    </message>
    <message>
        <source>The path&apos;s points in pixels, as [[x, y], ...].</source>
        <translation>경로를 이루는 점([[x, y], ...], 픽셀)입니다.</translation>
    </message>
    <message>
        <source>The percentage of darkest and of lightest pixels that may lose their detail.</source>
        <translation>디테일을 잃어도 되는 가장 어두운 픽셀과 가장 밝은 픽셀의 백분율입니다.</translation>
    </message>
    <message>
        <source>The place on each object in dynamic mode.</source>
        <translation>dynamic 모드에서 각 객체에 아이콘을 놓을 위치입니다.</translation>
    </message>
    <message>
        <source>The place on each object to draw at.</source>
        <translation>각 객체에서 그릴 위치입니다.</translation>
    </message>
    <message>
        <source>The point of a neighbour to measure to.</source>
        <translation>측정이 끝나는 이웃의 기준점입니다.</translation>
    </message>
    <message>
        <source>The point of an object that draws its path.</source>
        <translation>경로를 그리는 객체의 기준점입니다.</translation>
    </message>
    <message>
        <source>The point of an object that must be in the zone.</source>
        <translation>구역 안에 있어야 하는 객체의 기준점입니다.</translation>
    </message>
    <message>
        <source>The point of an object that must cross the line. If empty, its whole box must.</source>
        <translation>선을 넘어야 하는 객체의 기준점입니다. 비워 두면 박스 전체가 넘어야 합니다.</translation>
    </message>
    <message>
        <source>The point of an object to measure from.</source>
        <translation>측정을 시작할 객체의 기준점입니다.</translation>
    </message>
    <message>
        <source>The provider&apos;s class of speed and price.</source>
        <translation>제공업체의 속도 및 요금 등급입니다.</translation>
    </message>
    <message>
        <source>The radius of a dot, or of a number&apos;s corners, in pixels.</source>
        <translation>점 또는 번호 모서리의 반지름(픽셀)입니다.</translation>
    </message>
    <message>
        <source>The result of the first case that holds.</source>
        <translation>조건이 참인 첫 번째 케이스의 결과입니다.</translation>
    </message>
    <message>
        <source>The same as GeoJSON, for map programs.</source>
        <translation>같은 내용을 지도 프로그램용 GeoJSON으로 나타낸 것입니다.</translation>
    </message>
    <message>
        <source>The same for each object&apos;s box.</source>
        <translation>각 객체의 박스에서 측정한 선명도입니다.</translation>
    </message>
    <message>
        <source>The same objects, each with a mask inside its box.</source>
        <translation>같은 객체이며, 각각 박스 안에 마스크가 있습니다.</translation>
    </message>
    <message>
        <source>The score that gets the middle colour.</source>
        <translation>중간 색으로 표시할 점수입니다.</translation>
    </message>
    <message>
        <source>The server&apos;s address, such as http://localhost:8080/v1.</source>
        <translation>서버 주소입니다. 예: http://localhost:8080/v1</translation>
    </message>
    <message>
        <source>The set of colours to draw with. CUSTOM uses your own list.</source>
        <translation>그릴 때 사용할 색상 팔레트입니다. CUSTOM은 직접 지정한 목록을 사용합니다.</translation>
    </message>
    <message>
        <source>The share of a reference object that must be covered.</source>
        <translation>기준 객체가 가려져야 하는 최소 비율입니다.</translation>
    </message>
    <message>
        <source>The share of a slice&apos;s height that its neighbour repeats.</source>
        <translation>슬라이스의 높이 중 이웃 슬라이스와 겹치는 비율입니다.</translation>
    </message>
    <message>
        <source>The share of a slice&apos;s width that its neighbour repeats.</source>
        <translation>슬라이스의 너비 중 이웃 슬라이스와 겹치는 비율입니다.</translation>
    </message>
    <message>
        <source>The share of each edge, around its middle, that the fit uses.</source>
        <translation>변을 맞출 때 사용할 각 가장자리 가운데 부분의 비율입니다.</translation>
    </message>
    <message>
        <source>The share of frames, at either end of the ranking, that is unusual.</source>
        <translation>순위의 양 끝에서 각각 이상치로 볼 프레임의 비율입니다.</translation>
    </message>
    <message>
        <source>The share of frames, over both ends of the ranking, that is unusual.</source>
        <translation>순위의 양 끝을 합쳐 이상치로 볼 프레임의 비율입니다.</translation>
    </message>
    <message>
        <source>The side on which several lines line up.</source>
        <translation>여러 줄의 정렬 방향입니다.</translation>
    </message>
    <message>
        <source>The side, in pixels, of the surroundings that an edge is compared with.</source>
        <translation>경계와 비교할 주변 영역의 한 변 길이(픽셀)입니다.</translation>
    </message>
    <message>
        <source>The size in pixels of the details that change.</source>
        <translation>바뀌게 될 디테일의 크기(픽셀)입니다.</translation>
    </message>
    <message>
        <source>The size of the text. At 1, capitals are 22 pixels high.</source>
        <translation>텍스트 크기입니다. 1이면 대문자 높이가 22픽셀입니다.</translation>
    </message>
    <message>
        <source>The slices, row by row.</source>
        <translation>행 순서로 나열한 슬라이스입니다.</translation>
    </message>
    <message>
        <source>The small picture to look for, at the same size and angle.</source>
        <translation>찾을 작은 이미지입니다. 크기와 각도가 같아야 합니다.</translation>
    </message>
    <message>
        <source>The small picture to place, such as a generated QR code.</source>
        <translation>배치할 작은 이미지(예: 생성한 QR 코드)입니다.</translation>
    </message>
    <message>
        <source>The space around a number in pixels.</source>
        <translation>번호 주변의 여백(픽셀)입니다.</translation>
    </message>
    <message>
        <source>The space around the text in pixels.</source>
        <translation>텍스트 주변의 여백(픽셀)입니다.</translation>
    </message>
    <message>
        <source>The step that runs for each text.</source>
        <translation>각 텍스트에 대해 실행할 스텝입니다.</translation>
    </message>
    <message>
        <source>The steps that run if it holds.</source>
        <translation>조건이 참일 때 실행할 스텝입니다.</translation>
    </message>
    <message>
        <source>The steps that run if no case fits.</source>
        <translation>맞는 케이스가 없을 때 실행할 스텝입니다.</translation>
    </message>
    <message>
        <source>The steps that run when it changes.</source>
        <translation>값이 바뀔 때 실행할 스텝입니다.</translation>
    </message>
    <message>
        <source>The steps to limit.</source>
        <translation>실행 빈도를 제한할 스텝입니다.</translation>
    </message>
    <message>
        <source>The straightened picture if asked for, else the original.</source>
        <translation>보정된 이미지입니다. 보정을 요청하지 않았으면 원본입니다.</translation>
    </message>
    <message>
        <source>The straightened view&apos;s height in pixels.</source>
        <translation>보정된 화면의 높이(픽셀)입니다.</translation>
    </message>
    <message>
        <source>The straightened view&apos;s width in pixels.</source>
        <translation>보정된 화면의 너비(픽셀)입니다.</translation>
    </message>
    <message>
        <source>The text in reading order.</source>
        <translation>읽는 순서대로 이은 텍스트입니다.</translation>
    </message>
    <message>
        <source>The tokens of the answer.</source>
        <translation>답변의 토큰 수입니다.</translation>
    </message>
    <message>
        <source>The tokens of the request.</source>
        <translation>요청의 토큰 수입니다.</translation>
    </message>
    <message>
        <source>The value as it was on the earlier frame.</source>
        <translation>이전 프레임에서의 값입니다.</translation>
    </message>
    <message>
        <source>The value if all of them are null.</source>
        <translation>모두 null일 때 사용할 값입니다.</translation>
    </message>
    <message>
        <source>The value in the cache.</source>
        <translation>캐시에 있는 값입니다.</translation>
    </message>
    <message>
        <source>The value to look up, as text: True, 1, 1.0.</source>
        <translation>찾을 값입니다. True, 1, 1.0처럼 텍스트로 비교합니다.</translation>
    </message>
    <message>
        <source>The value to remember from each frame.</source>
        <translation>프레임마다 기억할 값입니다.</translation>
    </message>
    <message>
        <source>The value to start from.</source>
        <translation>연산을 시작할 값입니다.</translation>
    </message>
    <message>
        <source>The value to watch.</source>
        <translation>감시할 값입니다.</translation>
    </message>
    <message>
        <source>The value&apos;s name.</source>
        <translation>값의 이름입니다.</translation>
    </message>
    <message>
        <source>The values that are not null, in order.</source>
        <translation>null이 아닌 값을 순서대로 모은 목록입니다.</translation>
    </message>
    <message>
        <source>The values that the text can show, by name.</source>
        <translation>텍스트에 표시할 수 있는 이름별 값입니다.</translation>
    </message>
    <message>
        <source>The values to choose from.</source>
        <translation>선택 대상이 되는 값입니다.</translation>
    </message>
    <message>
        <source>The values to gather, by name.</source>
        <translation>집계할 이름별 값입니다.</translation>
    </message>
    <message>
        <source>The values, by name.</source>
        <translation>이름별 값입니다.</translation>
    </message>
    <message>
        <source>The video frame that the detections were found on.</source>
        <translation>탐지 결과가 나온 동영상 프레임입니다.</translation>
    </message>
    <message>
        <source>The video frame to add.</source>
        <translation>추가할 동영상 프레임입니다.</translation>
    </message>
    <message>
        <source>The view&apos;s height.</source>
        <translation>화면의 높이입니다.</translation>
    </message>
    <message>
        <source>The view&apos;s width.</source>
        <translation>화면의 너비입니다.</translation>
    </message>
    <message>
        <source>The way the text runs. &apos;auto&apos; judges by the boxes&apos; shape.</source>
        <translation>텍스트를 읽는 방향입니다. &apos;auto&apos;는 박스의 모양으로 판단합니다.</translation>
    </message>
    <message>
        <source>The width of a black outline in pixels; 0 for none.</source>
        <translation>검은 윤곽선의 두께(픽셀)입니다. 0이면 그리지 않습니다.</translation>
    </message>
    <message>
        <source>The width of the blur in pixels. Larger hides more.</source>
        <translation>블러 폭(픽셀)입니다. 클수록 더 많이 가립니다.</translation>
    </message>
    <message>
        <source>The width of the blur in pixels. Larger is blurrier.</source>
        <translation>블러 폭(픽셀)입니다. 클수록 더 흐려집니다.</translation>
    </message>
    <message>
        <source>The width of the drawn outlines in pixels; -1 fills them.</source>
        <translation>그릴 윤곽선의 두께(픽셀)입니다. -1이면 안을 채웁니다.</translation>
    </message>
    <message>
        <source>The width of the frame around it in pixels.</source>
        <translation>테두리의 두께(픽셀)입니다.</translation>
    </message>
    <message>
        <source>The width of the letters&apos; strokes in pixels.</source>
        <translation>글자 획의 두께(픽셀)입니다.</translation>
    </message>
    <message>
        <source>The width of the lines in pixels.</source>
        <translation>선의 두께(픽셀)입니다.</translation>
    </message>
    <message>
        <source>The width of the outline in pixels; -1 fills the shape.</source>
        <translation>윤곽선의 두께(픽셀)입니다. -1이면 도형을 채웁니다.</translation>
    </message>
    <message>
        <source>The width of the squares in pixels. Larger hides more.</source>
        <translation>모자이크 한 칸의 너비(픽셀)입니다. 클수록 더 많이 가립니다.</translation>
    </message>
    <message>
        <source>The zone&apos;s corners in pixels, as [[x, y], ...], or a list of such zones.</source>
        <translation>구역의 꼭짓점([[x, y], ...], 픽셀) 또는 구역 목록입니다.</translation>
    </message>
    <message>
        <source>The zone&apos;s corners, as [[x, y], ...]. Version 3 also takes a list of such zones.</source>
        <translation>구역의 꼭짓점([[x, y], ...])입니다. 버전 3에서는 구역 목록도 지정할 수 있습니다.</translation>
    </message>
    <message>
        <source>Those neighbours, in the same order.</source>
        <translation>같은 순서로 나열한 이웃입니다.</translation>
    </message>
    <message>
        <source>Those that appear for the first time.</source>
        <translation>처음 나타난 객체입니다.</translation>
    </message>
    <message>
        <source>Those that have appeared before.</source>
        <translation>이전에 나타난 적이 있는 객체입니다.</translation>
    </message>
    <message>
        <source>Time in Zone</source>
        <translation>Time in Zone</translation>
    </message>
    <message>
        <source>Tints each object&apos;s box.</source>
        <translation>각 객체의 박스에 색을 입힙니다.</translation>
    </message>
    <message>
        <source>Tints everything but the objects, so that they stand out.</source>
        <translation>객체가 돋보이도록 나머지 부분에 색을 입힙니다.</translation>
    </message>
    <message>
        <source>Tints the exact shape of each segmented object.</source>
        <translation>분할된 각 객체의 모양 그대로 색을 입힙니다.</translation>
    </message>
    <message>
        <source>Trace Visualization</source>
        <translation>Trace Visualization</translation>
    </message>
    <message>
        <source>Track Class Lock</source>
        <translation>Track Class Lock</translation>
    </message>
    <message>
        <source>Tracker</source>
        <translation>Tracker</translation>
    </message>
    <message>
        <source>Treat capitals and small letters alike.</source>
        <translation>대소문자를 구분하지 않습니다.</translation>
    </message>
    <message>
        <source>Triangle Visualization</source>
        <translation>Triangle Visualization</translation>
    </message>
    <message>
        <source>Turns a colour image grey.</source>
        <translation>컬러 이미지를 흑백으로 바꿉니다.</translation>
    </message>
    <message>
        <source>Turns boxes into masks, piece by piece. To count objects, use Outline Boxes.</source>
        <translation>박스를 조각별 마스크로 바꿉니다. 객체를 세려면 Outline Boxes 블록을 사용하세요.</translation>
    </message>
    <message>
        <source>Turns each mask into a zone with a few corners, such as a court or a parking space.</source>
        <translation>각 마스크를 코트나 주차 칸처럼 꼭짓점이 몇 개뿐인 구역으로 바꿉니다.</translation>
    </message>
    <message>
        <source>Turns each object&apos;s box into coarse squares, for example to hide faces.</source>
        <translation>각 객체의 박스를 모자이크 처리합니다. 얼굴을 가릴 때 등에 사용합니다.</translation>
    </message>
    <message>
        <source>Twice the distance that the glow reaches, in pixels.</source>
        <translation>후광이 퍼지는 거리의 두 배(픽셀)입니다.</translation>
    </message>
    <message>
        <source>Undoes the bending of a picture by its lens.</source>
        <translation>이미지의 렌즈 왜곡을 보정합니다.</translation>
    </message>
    <message>
        <source>Upside down (vertical), mirrored (horizontal), or both.</source>
        <translation>상하 반전(vertical), 좌우 반전(horizontal) 또는 둘 다(both)입니다.</translation>
    </message>
    <message>
        <source>VLM as Classifier</source>
        <translation>VLM as Classifier</translation>
    </message>
    <message>
        <source>VLM as Detector</source>
        <translation>VLM as Detector</translation>
    </message>
    <message>
        <source>Values for the prompt. Images among them are sent along.</source>
        <translation>프롬프트에 넣을 값입니다. 이미지는 함께 전송됩니다.</translation>
    </message>
    <message>
        <source>Values that the cases refer to by name.</source>
        <translation>각 케이스에서 이름으로 참조하는 값입니다.</translation>
    </message>
    <message>
        <source>Values that the condition refers to by name.</source>
        <translation>조건에서 이름으로 참조하는 값입니다.</translation>
    </message>
    <message>
        <source>Values that the operations refer to by name.</source>
        <translation>연산에서 이름으로 참조하는 값입니다.</translation>
    </message>
    <message>
        <source>Values to add to the address.</source>
        <translation>주소에 덧붙일 값입니다.</translation>
    </message>
    <message>
        <source>Values to send as JSON.</source>
        <translation>JSON으로 보낼 값입니다.</translation>
    </message>
    <message>
        <source>Values to send as a form, instead of JSON.</source>
        <translation>JSON 대신 폼으로 보낼 값입니다.</translation>
    </message>
    <message>
        <source>Values to send as the form&apos;s files.</source>
        <translation>폼의 파일로 보낼 값입니다.</translation>
    </message>
    <message>
        <source>Velocity</source>
        <translation>Velocity</translation>
    </message>
    <message>
        <source>Webhook Sink</source>
        <translation>Webhook Sink</translation>
    </message>
    <message>
        <source>What a model found in its slices or crops.</source>
        <translation>모델이 슬라이스 또는 크롭에서 찾은 결과입니다.</translation>
    </message>
    <message>
        <source>What a model found in its slices.</source>
        <translation>모델이 슬라이스에서 찾은 결과입니다.</translation>
    </message>
    <message>
        <source>What a model found.</source>
        <translation>모델이 찾은 결과입니다.</translation>
    </message>
    <message>
        <source>What becomes of an object that was found twice: keep both, keep the more confident one (nms), or merge them (nmm).</source>
        <translation>두 번 탐지된 객체를 처리하는 방식입니다. 둘 다 남기거나, 신뢰도가 높은 쪽만 남기거나(nms), 병합합니다(nmm).</translation>
    </message>
    <message>
        <source>What becomes of pixels above and below the threshold. The adaptive types and otsu find the threshold themselves, and need a grey image.</source>
        <translation>임계값보다 밝거나 어두운 픽셀을 처리하는 방식입니다. adaptive 유형과 otsu는 임계값을 스스로 찾으며 흑백 이미지가 필요합니다.</translation>
    </message>
    <message>
        <source>What each feature looks like, for SIFT Comparison.</source>
        <translation>SIFT Comparison에 사용할 각 특징점의 디스크립터입니다.</translation>
    </message>
    <message>
        <source>What each feature looks like.</source>
        <translation>각 특징점의 디스크립터입니다.</translation>
    </message>
    <message>
        <source>What each label says.</source>
        <translation>각 라벨에 표시할 내용입니다.</translation>
    </message>
    <message>
        <source>What each label says. A selector may also name data of the objects, such as `speed`.</source>
        <translation>각 라벨에 표시할 내용입니다. 셀렉터로 `speed` 같은 객체의 데이터를 지정할 수도 있습니다.</translation>
    </message>
    <message>
        <source>What happened.</source>
        <translation>처리 결과를 설명하는 메시지입니다.</translation>
    </message>
    <message>
        <source>What is usual: mostly the recent frames, all frames alike, or only the latest.</source>
        <translation>정상의 기준입니다. 최근 프레임에 비중을 두거나, 모든 프레임을 똑같이 보거나, 최근 프레임만 봅니다.</translation>
    </message>
    <message>
        <source>What picks an object&apos;s colour: its place in the list, its class or its track.</source>
        <translation>객체의 색상을 정하는 기준(목록 내 순서, 클래스 또는 트랙)입니다.</translation>
    </message>
    <message>
        <source>What the answer says; null if it could not be read.</source>
        <translation>답변의 내용입니다. 읽을 수 없으면 null입니다.</translation>
    </message>
    <message>
        <source>What the code says.</source>
        <translation>코드에 담을 내용입니다.</translation>
    </message>
    <message>
        <source>What the first model found.</source>
        <translation>첫 번째 모델이 찾은 결과입니다.</translation>
    </message>
    <message>
        <source>What the last one gives.</source>
        <translation>마지막 연산의 결과입니다.</translation>
    </message>
    <message>
        <source>What the model is asked to do.</source>
        <translation>모델에 요청하는 일입니다.</translation>
    </message>
    <message>
        <source>What the model thought, if it tells.</source>
        <translation>모델이 알려 주는 경우, 모델이 생각한 내용입니다.</translation>
    </message>
    <message>
        <source>What the second model found.</source>
        <translation>두 번째 모델이 찾은 결과입니다.</translation>
    </message>
    <message>
        <source>What to ask, in a task that takes your own words.</source>
        <translation>직접 쓴 문장을 받는 태스크에서 질문할 내용입니다.</translation>
    </message>
    <message>
        <source>What to ask.</source>
        <translation>질문할 내용입니다.</translation>
    </message>
    <message>
        <source>What to ask. `{{ $parameters.NAME }}` stands for a parameter.</source>
        <translation>질문할 내용입니다. `{{ $parameters.NAME }}` 자리에는 파라미터가 들어갑니다.</translation>
    </message>
    <message>
        <source>What to call the line. If empty, this step&apos;s name.</source>
        <translation>What to call the line. If empty, this step&apos;s name.</translation>
    </message>
    <message>
        <source>What to do with each value first, such as counting the objects in it.</source>
        <translation>각 값에 먼저 적용할 연산(예: 객체 수 세기)입니다.</translation>
    </message>
    <message>
        <source>What to do with it.</source>
        <translation>이미지에 적용할 처리입니다.</translation>
    </message>
    <message>
        <source>What to give when that frame was not seen.</source>
        <translation>해당 프레임을 처리하지 않았을 때 사용할 값입니다.</translation>
    </message>
    <message>
        <source>What to keep.</source>
        <translation>보관할 값입니다.</translation>
    </message>
    <message>
        <source>What to write. {{ $parameters.NAME }} stands for a parameter&apos;s value.</source>
        <translation>표시할 내용입니다. {{ $parameters.NAME }} 자리에는 파라미터의 값이 들어갑니다.</translation>
    </message>
    <message>
        <source>What was found in each crop, as a list from Dimension Collapse.</source>
        <translation>각 크롭에서 찾은 결과를 Dimension Collapse로 모은 목록입니다.</translation>
    </message>
    <message>
        <source>When each object was first and last seen, under &apos;logged&apos; or &apos;pending&apos;.</source>
        <translation>각 객체가 처음과 마지막으로 보인 시점이며 &apos;logged&apos; 또는 &apos;pending&apos;에 담깁니다.</translation>
    </message>
    <message>
        <source>Where it ranks among the frames before it, from 0 to 1.</source>
        <translation>이전 프레임들과 비교한 순위(0~1)입니다.</translation>
    </message>
    <message>
        <source>Where the curve begins, in degrees clockwise from the right.</source>
        <translation>곡선이 시작하는 각도(오른쪽 기준 시계 방향, 도)입니다.</translation>
    </message>
    <message>
        <source>Where the curve ends, in degrees clockwise from the right.</source>
        <translation>곡선이 끝나는 각도(오른쪽 기준 시계 방향, 도)입니다.</translation>
    </message>
    <message>
        <source>Where the label goes.</source>
        <translation>라벨을 표시할 위치입니다.</translation>
    </message>
    <message>
        <source>Where the picture&apos;s top points, in degrees clockwise from north.</source>
        <translation>이미지 위쪽이 향하는 방위(북쪽 기준 시계 방향, 도)입니다.</translation>
    </message>
    <message>
        <source>Where the scale comes from: an object of known size, or a fixed ratio.</source>
        <translation>축척의 기준(크기를 아는 객체 또는 고정 비율)입니다.</translation>
    </message>
    <message>
        <source>Whether an object&apos;s centre must be inside, or any touch is enough.</source>
        <translation>객체의 중심이 안에 있어야 하는지, 닿기만 해도 되는지를 정합니다.</translation>
    </message>
    <message>
        <source>Whether anything moves.</source>
        <translation>움직임이 있는지 여부입니다.</translation>
    </message>
    <message>
        <source>Whether enough are gone.</source>
        <translation>충분한 수의 객체가 사라졌는지 여부입니다.</translation>
    </message>
    <message>
        <source>Whether enough features match.</source>
        <translation>일치하는 특징점이 충분한지 여부입니다.</translation>
    </message>
    <message>
        <source>Whether every zone came out with the right number of corners by itself.</source>
        <translation>모든 구역의 꼭짓점 수가 별도 보정 없이 맞았는지 여부입니다.</translation>
    </message>
    <message>
        <source>Whether it is still too early to judge.</source>
        <translation>아직 판단하기에 이른지 여부입니다.</translation>
    </message>
    <message>
        <source>Whether movement begins in this frame.</source>
        <translation>이 프레임에서 움직임이 시작되는지 여부입니다.</translation>
    </message>
    <message>
        <source>Whether that frame was seen.</source>
        <translation>해당 프레임을 처리했는지 여부입니다.</translation>
    </message>
    <message>
        <source>Whether the amounts are pixels, or percent of the box&apos;s size.</source>
        <translation>늘릴 양의 단위(픽셀 또는 박스 크기에 대한 백분율)입니다.</translation>
    </message>
    <message>
        <source>Whether the answer could not be read.</source>
        <translation>답변을 읽지 못했는지 여부입니다.</translation>
    </message>
    <message>
        <source>Whether the cooldown held it back.</source>
        <translation>최소 간격 때문에 요청을 보내지 않았는지 여부입니다.</translation>
    </message>
    <message>
        <source>Whether the model&apos;s host may train on your data (`allow`), may not (`deny`), or may not even keep it (`zdr`).</source>
        <translation>모델의 호스트가 데이터를 학습에 써도 되는지(`allow`), 안 되는지(`deny`), 보관조차 안 되는지(`zdr`) 정합니다.</translation>
    </message>
    <message>
        <source>Whether the request failed.</source>
        <translation>요청이 실패했는지 여부입니다.</translation>
    </message>
    <message>
        <source>Whether there are enough of them.</source>
        <translation>객체 수가 충분한지 여부입니다.</translation>
    </message>
    <message>
        <source>Whether this frame is unusual.</source>
        <translation>이 프레임이 이상치인지 여부입니다.</translation>
    </message>
    <message>
        <source>Whether to use the model&apos;s usual threshold or custom_confidence.</source>
        <translation>모델의 기본 임계값과 custom_confidence 중 무엇을 사용할지 정합니다.</translation>
    </message>
    <message>
        <source>Which box the object gets: the average, the largest or the smallest.</source>
        <translation>객체에 적용할 박스(평균, 가장 큰 것 또는 가장 작은 것)입니다.</translation>
    </message>
    <message>
        <source>Which confidence a merged object gets.</source>
        <translation>병합된 객체의 신뢰도를 정하는 방식입니다.</translation>
    </message>
    <message>
        <source>Which mask it gets: all together, what they share, the largest or the smallest.</source>
        <translation>객체에 적용할 마스크(합집합, 교집합, 가장 큰 것 또는 가장 작은 것)입니다.</translation>
    </message>
    <message>
        <source>Which size of the model. A larger one is slower, and usually better.</source>
        <translation>모델의 크기입니다. 클수록 느리지만 대개 더 정확합니다.</translation>
    </message>
    <message>
        <source>Why the request failed; empty if it did not.</source>
        <translation>요청이 실패한 이유입니다. 실패하지 않았으면 비어 있습니다.</translation>
    </message>
    <message>
        <source>Wider frames are shrunk. From 64 to 1920.</source>
        <translation>너비가 이 값(64~1920)보다 큰 프레임은 축소합니다.</translation>
    </message>
    <message>
        <source>Writes a classifier&apos;s answer on the image.</source>
        <translation>이미지에 분류 결과를 표시합니다.</translation>
    </message>
    <message>
        <source>Writes each object&apos;s class, confidence or another detail beside it.</source>
        <translation>각 객체 옆에 클래스, 신뢰도 등의 정보를 표시합니다.</translation>
    </message>
    <message>
        <source>Writes text of your own on the image, with values from other steps in it.</source>
        <translation>다른 스텝의 값을 넣은 텍스트를 이미지에 표시합니다.</translation>
    </message>
    <message>
        <source>Writes values as CSV text, with the media&apos;s time in a last column.</source>
        <translation>값을 CSV 텍스트로 작성하고 마지막 열에 미디어의 시각을 넣습니다.</translation>
    </message>
    <message>
        <source>Your own key. Best pass it as a parameter of kind `secret`.</source>
        <translation>사용자의 키입니다. `secret` 종류의 파라미터로 전달하는 것이 좋습니다.</translation>
    </message>
    <message>
        <source>Z.ai GLM</source>
        <translation>Z.ai GLM</translation>
    </message>
</context>
<context>
    <name>export</name>
    <message>
        <source>A line for each detection, for a spreadsheet.</source>
        <translation>탐지 결과마다 한 줄씩 기록한 스프레드시트용 파일입니다.</translation>
    </message>
    <message>
        <source>A line for each image or frame, with a column for each class.</source>
        <translation>이미지 또는 프레임마다 한 줄, 클래스마다 한 열로 기록합니다.</translation>
    </message>
    <message>
        <source>A line for each real thing, with its time, place, lines and speed.</source>
        <translation>실제 객체마다 한 줄씩, 시각, 위치, 통과한 선, 속도를 기록합니다.</translation>
    </message>
    <message>
        <source>A line for each visit to a camera trap, with its largest count.</source>
        <translation>무인 센서 카메라에 찍힌 방문마다 한 줄씩, 최대 개체 수를 기록합니다.</translation>
    </message>
    <message>
        <source>A picture of each detection, in a folder for each class.</source>
        <translation>탐지 결과마다 이미지를 잘라 클래스별 폴더에 저장합니다.</translation>
    </message>
    <message>
        <source>A point on the ground for each real thing, from drone photos or a map.</source>
        <translation>드론 사진이나 지도에서 찾은 실제 객체마다 지상의 점 하나를 기록합니다.</translation>
    </message>
    <message>
        <source>Annotated images</source>
        <translation>결과를 표시한 이미지</translation>
    </message>
    <message>
        <source>Archive (tar.gz)</source>
        <translation>압축 파일(tar.gz)</translation>
    </message>
    <message>
        <source>Boxes, outlines and keypoints, for a labelling tool.</source>
        <translation>라벨링 도구에서 쓸 박스, 윤곽선, 키포인트입니다.</translation>
    </message>
    <message>
        <source>COCO JSON</source>
        <translation>COCO JSON</translation>
    </message>
    <message>
        <source>Copies of the files, in a folder for each class and one for the empty.</source>
        <translation>파일을 클래스별 폴더에 복사합니다. 탐지 결과가 없는 파일은 따로 모읍니다.</translation>
    </message>
    <message>
        <source>Counts per image (CSV)</source>
        <translation>이미지별 개수(CSV)</translation>
    </message>
    <message>
        <source>Counts per interval (CSV)</source>
        <translation>시간 구간별 개수(CSV)</translation>
    </message>
    <message>
        <source>Crops</source>
        <translation>크롭</translation>
    </message>
    <message>
        <source>Detections (CSV)</source>
        <translation>탐지 결과(CSV)</translation>
    </message>
    <message>
        <source>Detections (GeoJSON)</source>
        <translation>탐지 결과 (GeoJSON)</translation>
    </message>
    <message>
        <source>Detections (GeoPackage)</source>
        <translation>탐지 결과 (GeoPackage)</translation>
    </message>
    <message>
        <source>Each image or frame with its detections drawn on it.</source>
        <translation>각 이미지 또는 프레임에 탐지 결과를 그려 저장합니다.</translation>
    </message>
    <message>
        <source>Events (CSV)</source>
        <translation>이벤트(CSV)</translation>
    </message>
    <message>
        <source>Files sorted by class</source>
        <translation>클래스별로 분류한 파일</translation>
    </message>
    <message>
        <source>For Timelapse and other camera-trap tools.</source>
        <translation>Timelapse 등의 카메라 트랩 도구용 파일입니다.</translation>
    </message>
    <message>
        <source>Images, labels and data.yaml, ready for training.</source>
        <translation>바로 학습에 쓸 수 있는 이미지, 라벨, data.yaml입니다.</translation>
    </message>
    <message>
        <source>MegaDetector JSON</source>
        <translation>MegaDetector JSON</translation>
    </message>
    <message>
        <source>Objects (CSV)</source>
        <translation>객체(CSV)</translation>
    </message>
    <message>
        <source>Objects (GeoJSON)</source>
        <translation>객체 (GeoJSON)</translation>
    </message>
    <message>
        <source>Objects (GeoPackage)</source>
        <translation>객체 (GeoPackage)</translation>
    </message>
    <message>
        <source>Objects placed by a GeoTIFF, or cameras placed by their photos&apos; GPS.</source>
        <translation>GeoTIFF로 구한 객체의 위치 또는 사진의 GPS로 구한 카메라의 위치입니다.</translation>
    </message>
    <message>
        <source>Report (HTML)</source>
        <translation>보고서 (HTML)</translation>
    </message>
    <message>
        <source>Rows (JSONL)</source>
        <translation>행(JSONL)</translation>
    </message>
    <message>
        <source>Rows, failures, the job&apos;s report and saved images, in one file.</source>
        <translation>행, 실패 내역, 작업 보고서, 저장된 이미지를 파일 하나로 묶습니다.</translation>
    </message>
    <message>
        <source>The job&apos;s own rows, with only the detections that pass the filter.</source>
        <translation>작업의 원본 행에서 필터를 통과한 탐지 결과만 남깁니다.</translation>
    </message>
    <message>
        <source>The same map as layers with an index, for QGIS and ArcGIS.</source>
        <translation>같은 지도를 QGIS와 ArcGIS용 색인이 있는 레이어로 저장합니다.</translation>
    </message>
    <message>
        <source>The same points as a layer with an index, for QGIS and ArcGIS.</source>
        <translation>같은 점을 색인이 있는 레이어로 저장합니다. QGIS와 ArcGIS용입니다.</translation>
    </message>
    <message>
        <source>Totals by class, line, site and time, and a list of all objects.</source>
        <translation>클래스, 선, 지점, 시간별 합계와 모든 객체의 목록입니다.</translation>
    </message>
    <message>
        <source>Totals, chart, map, pictures and method, in one file to read or print.</source>
        <translation>합계, 차트, 지도, 사진, 방법을 파일 하나에 담아 읽거나 인쇄합니다.</translation>
    </message>
    <message>
        <source>What crossed a line or entered a zone, by camera, time and class.</source>
        <translation>선을 넘거나 구역에 들어온 객체를 카메라, 시간, 클래스별로 집계합니다.</translation>
    </message>
    <message>
        <source>Workbook (Excel)</source>
        <translation>통합 문서 (Excel)</translation>
    </message>
    <message>
        <source>YOLO dataset</source>
        <translation>YOLO 데이터셋</translation>
    </message>
</context>
<context>
    <name>field</name>
    <message>
        <source>Class filter</source>
        <translation>클래스 필터</translation>
    </message>
    <message>
        <source>Classes</source>
        <translation>클래스</translation>
    </message>
    <message>
        <source>Confidence</source>
        <translation>신뢰도</translation>
    </message>
    <message>
        <source>Detections</source>
        <translation>탐지</translation>
    </message>
    <message>
        <source>Image</source>
        <translation>이미지</translation>
    </message>
    <message>
        <source>Images</source>
        <translation>이미지</translation>
    </message>
    <message>
        <source>IoU threshold</source>
        <translation>IoU 임계값</translation>
    </message>
    <message>
        <source>Look for</source>
        <translation>찾을 대상</translation>
    </message>
    <message>
        <source>Max detections</source>
        <translation>최대 탐지 수</translation>
    </message>
    <message>
        <source>Model ID</source>
        <translation>모델 ID</translation>
    </message>
    <message>
        <source>Model IoU threshold</source>
        <translation>모델 IoU 임계값</translation>
    </message>
    <message>
        <source>Overlap</source>
        <translation>겹침</translation>
    </message>
    <message>
        <source>Overlap ratio height</source>
        <translation>세로 겹침 비율</translation>
    </message>
    <message>
        <source>Overlap ratio width</source>
        <translation>가로 겹침 비율</translation>
    </message>
    <message>
        <source>Overlap strategy</source>
        <translation>겹침 처리 방식</translation>
    </message>
    <message>
        <source>Predictions</source>
        <translation>예측</translation>
    </message>
    <message>
        <source>Slice height</source>
        <translation>슬라이스 높이</translation>
    </message>
    <message>
        <source>Slice size</source>
        <translation>슬라이스 크기</translation>
    </message>
    <message>
        <source>Slice width</source>
        <translation>슬라이스 너비</translation>
    </message>
</context>
<context>
    <name>framemill::ui::AdviceList</name>
    <message>
        <source>%1: %2</source>
        <translation>%1: %2</translation>
    </message>
    <message numerus="yes">
        <source>%Ln crossing(s) instead of %1</source>
        <translation>
            <numerusform>통과 %1회 대신 %Ln회</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln inference(s), about %1 instead of %2.</source>
        <translation>
            <numerusform>추론 %Ln회, 소요 시간 %2 → 약 %1.</numerusform>
        </translation>
    </message>
    <message>
        <source>A model with twice the input size keeps the detail, but may find other objects.</source>
        <translation>입력 크기가 두 배인 모델은 세부를 유지하지만, 찾는 객체가 달라질 수 있습니다.</translation>
    </message>
    <message>
        <source>Allow %1</source>
        <translation>%1까지 허용</translation>
    </message>
    <message>
        <source>Apply</source>
        <translation>적용</translation>
    </message>
    <message>
        <source>At this frame rate, step “%1” may lose what moves fast, and counts may be off.</source>
        <translation>이 프레임 속도에서는 “%1” 스텝이 빠른 객체를 놓쳐 개수가 틀릴 수 있습니다.</translation>
    </message>
    <message>
        <source>Before you start</source>
        <translation>시작하기 전에</translation>
    </message>
    <message>
        <source>Check on the picture that the new objects are real.</source>
        <translation>새로 찾은 객체가 실제 객체인지 사진에서 확인하세요.</translation>
    </message>
    <message>
        <source>Choose them automatically</source>
        <translation>자동으로 선택</translation>
    </message>
    <message>
        <source>Compare on a sample</source>
        <translation>샘플로 비교</translation>
    </message>
    <message>
        <source>Every slice gets masks</source>
        <translation>모든 슬라이스에서 마스크를 만듭니다</translation>
    </message>
    <message>
        <source>Fewer are faster, but the model then sees objects at half the size, and may lose most of the small ones.</source>
        <translation>슬라이스가 적으면 더 빠르지만, 모델이 객체를 절반 크기로 보게 되어 작은 객체를 대부분 놓칠 수 있습니다.</translation>
    </message>
    <message>
        <source>Fewer frames are faster, but may lose what passes quickly.</source>
        <translation>프레임이 적으면 더 빠르지만, 빨리 지나가는 객체를 놓칠 수 있습니다.</translation>
    </message>
    <message>
        <source>Framemill&apos;s slicer and stitch also look at the whole picture, and join the pieces of each object.</source>
        <translation>Framemill의 슬라이싱은 전체 이미지도 함께 보고, 각 객체의 조각을 하나로 합칩니다.</translation>
    </message>
    <message>
        <source>Framemill&apos;s tracker and counter hold at 5 frames a second, give each object one class, and count it once as its centre crosses.</source>
        <translation>Framemill의 추적과 집계는 초당 5프레임에서도 유지되며, 객체마다 클래스를 하나로 정하고 중심이 선을 지날 때 한 번만 셉니다.</translation>
    </message>
    <message>
        <source>If boxes are enough, a detection model is faster, but may find other objects.</source>
        <translation>박스만으로 충분하다면 탐지 모델이 더 빠르지만, 찾는 객체가 달라질 수 있습니다.</translation>
    </message>
    <message>
        <source>In the sample: %1.</source>
        <translation>샘플 결과: %1.</translation>
    </message>
    <message>
        <source>It is faster at this job than the CPU.</source>
        <translation>이 작업은 CPU보다 GPU에서 더 빠릅니다.</translation>
    </message>
    <message>
        <source>It needs about %1, and the timeout is %2.</source>
        <translation>%1 정도 필요하지만 타임아웃은 %2입니다.</translation>
    </message>
    <message>
        <source>Leave them out</source>
        <translation>해당 스텝 제외</translation>
    </message>
    <message>
        <source>Lift the job&apos;s memory limit</source>
        <translation>작업의 메모리 제한 해제</translation>
    </message>
    <message>
        <source>Memory is short</source>
        <translation>메모리가 부족합니다</translation>
    </message>
    <message>
        <source>Objects on a seam may count twice</source>
        <translation>슬라이스 경계의 객체가 두 번 세어질 수 있음</translation>
    </message>
    <message>
        <source>Recommendation</source>
        <translation>권장 사항</translation>
    </message>
    <message>
        <source>Roboflow&apos;s tracking may miscount</source>
        <translation>Roboflow의 추적은 개수가 틀릴 수 있음</translation>
    </message>
    <message>
        <source>SAHI runs on every video frame</source>
        <translation>동영상의 모든 프레임에서 SAHI를 실행합니다</translation>
    </message>
    <message>
        <source>Save as JPEG</source>
        <translation>JPEG로 저장</translation>
    </message>
    <message>
        <source>Save no images</source>
        <translation>이미지 저장 안 함</translation>
    </message>
    <message>
        <source>Save no video</source>
        <translation>동영상 저장 안 함</translation>
    </message>
    <message>
        <source>Shrink by half</source>
        <translation>절반으로 축소</translation>
    </message>
    <message>
        <source>Shrinking the pictures may lose as many, and halves all positions.</source>
        <translation>이미지를 줄여도 그만큼 놓칠 수 있고, 모든 좌표가 절반이 됩니다.</translation>
    </message>
    <message>
        <source>Smaller slices find more</source>
        <translation>더 작은 슬라이스가 더 많이 찾습니다</translation>
    </message>
    <message>
        <source>Some steps lead to no output</source>
        <translation>출력으로 이어지지 않는 스텝이 있습니다</translation>
    </message>
    <message>
        <source>Take %1 frames a second</source>
        <translation>초당 %1프레임 사용</translation>
    </message>
    <message>
        <source>The GPU would be idle</source>
        <translation>GPU를 사용하지 않는 설정입니다</translation>
    </message>
    <message>
        <source>The job needs about %1, and may use %2. It will slow down unless you free some.</source>
        <translation>필요한 메모리는 약 %1, 사용할 수 있는 메모리는 %2입니다. 메모리를 확보하지 않으면 작업이 느려집니다.</translation>
    </message>
    <message>
        <source>The machine cannot keep them all busy.</source>
        <translation>이 머신에서는 모든 worker를 활용할 수 없습니다.</translation>
    </message>
    <message>
        <source>The outputs keep their names, but their numbers will differ from Roboflow&apos;s.</source>
        <translation>출력 이름은 그대로이지만, 수치는 Roboflow와 달라집니다.</translation>
    </message>
    <message>
        <source>The results would not fit on their disk</source>
        <translation>결과를 저장할 디스크 공간이 부족합니다</translation>
    </message>
    <message>
        <source>The sample showed no object, so it cannot tell what is lost.</source>
        <translation>샘플에 객체가 없어서 무엇을 놓치는지 알 수 없습니다.</translation>
    </message>
    <message>
        <source>The timeout would stop this job</source>
        <translation>타임아웃으로 작업이 도중에 멈출 수 있습니다</translation>
    </message>
    <message>
        <source>These settings go: %1.</source>
        <translation>없어지는 설정: %1.</translation>
    </message>
    <message>
        <source>They take about %1. Free some room, or choose another output folder.</source>
        <translation>결과 크기는 약 %1입니다. 공간을 확보하거나 다른 출력 폴더를 선택하세요.</translation>
    </message>
    <message>
        <source>They take time, and nothing of theirs is kept.</source>
        <translation>시간만 들고 결과는 저장되지 않습니다.</translation>
    </message>
    <message>
        <source>Too few frames for tracking</source>
        <translation>추적하기에는 프레임이 너무 적습니다</translation>
    </message>
    <message>
        <source>Too many workers</source>
        <translation>worker가 너무 많습니다</translation>
    </message>
    <message numerus="yes">
        <source>Up to %Ln slice(s) for each frame</source>
        <translation>
            <numerusform>프레임당 슬라이스 최대 %Ln개</numerusform>
        </translation>
    </message>
    <message>
        <source>Use %1 px slices</source>
        <translation>%1 px 슬라이스 사용</translation>
    </message>
    <message>
        <source>Use Framemill&apos;s slicing</source>
        <translation>Framemill 슬라이싱 사용</translation>
    </message>
    <message>
        <source>Use Framemill&apos;s tracking</source>
        <translation>Framemill 추적 사용</translation>
    </message>
    <message>
        <source>Use the GPU</source>
        <translation>GPU 사용</translation>
    </message>
    <message>
        <source>What it loses is not measured yet.</source>
        <translation>놓치는 객체는 아직 측정하지 않았습니다.</translation>
    </message>
    <message>
        <source>about %1 instead of %2.</source>
        <translation>소요 시간 %2 → 약 %1.</translation>
    </message>
    <message>
        <source>about %1 of results.</source>
        <translation>결과 크기 약 %1.</translation>
    </message>
</context>
<context>
    <name>framemill::ui::BatchModel</name>
    <message>
        <source>Archive</source>
        <translation>압축 파일</translation>
    </message>
    <message>
        <source>Batch</source>
        <translation>배치</translation>
    </message>
    <message>
        <source>Expires</source>
        <translation>만료</translation>
    </message>
    <message>
        <source>Files</source>
        <translation>파일</translation>
    </message>
    <message>
        <source>Holds</source>
        <translation>내용</translation>
    </message>
    <message>
        <source>Images</source>
        <translation>이미지</translation>
    </message>
    <message>
        <source>In %1</source>
        <translation>%1 후</translation>
    </message>
    <message numerus="yes">
        <source>In %Ln day(s)</source>
        <translation>
            <numerusform>%Ln일 후</numerusform>
        </translation>
    </message>
    <message>
        <source>In the data folder</source>
        <translation>데이터 폴더</translation>
    </message>
    <message>
        <source>Kept</source>
        <translation>계속 보관</translation>
    </message>
    <message>
        <source>Linked</source>
        <translation>링크됨</translation>
    </message>
    <message>
        <source>Results</source>
        <translation>결과</translation>
    </message>
    <message>
        <source>Size</source>
        <translation>크기</translation>
    </message>
    <message>
        <source>Stored</source>
        <translation>저장 방식</translation>
    </message>
    <message>
        <source>Videos</source>
        <translation>동영상</translation>
    </message>
    <message>
        <source>When its job is done</source>
        <translation>작업 완료 시</translation>
    </message>
</context>
<context>
    <name>framemill::ui::BlockPicker</name>
    <message>
        <source>Add</source>
        <translation>추가</translation>
    </message>
    <message>
        <source>Add a step</source>
        <translation>스텝 추가</translation>
    </message>
    <message>
        <source>Blocks</source>
        <translation>블록</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>취소</translation>
    </message>
    <message>
        <source>Choose a block first.</source>
        <translation>먼저 블록을 선택하세요.</translation>
    </message>
    <message>
        <source>No block matches. Try fewer words.</source>
        <translation>일치하는 블록이 없습니다. 검색어를 줄여 보세요.</translation>
    </message>
    <message>
        <source>Search blocks</source>
        <translation>블록 검색</translation>
    </message>
</context>
<context>
    <name>framemill::ui::ChunkMap</name>
    <message numerus="yes">
        <source>%1 of %Ln chunk(s) done</source>
        <translation>
            <numerusform>청크 %Ln개 중 %1개 완료</numerusform>
        </translation>
    </message>
    <message>
        <source>Chunks</source>
        <translation>청크</translation>
    </message>
    <message>
        <source>From %1: %2 of %3 done, %4 failed</source>
        <translation>%1부터: %3개 중 %2개 완료, %4개 실패</translation>
    </message>
</context>
<context>
    <name>framemill::ui::ClassMerger</name>
    <message>
        <source>A name, such as vehicle</source>
        <translation>이름 (예: 차량)</translation>
    </message>
    <message>
        <source>Classes to merge</source>
        <translation>합칠 클래스</translation>
    </message>
    <message>
        <source>Count classes as one</source>
        <translation>여러 클래스를 하나로 집계</translation>
    </message>
    <message>
        <source>Give them a name first.</source>
        <translation>먼저 이름을 입력하세요.</translation>
    </message>
    <message>
        <source>Merge</source>
        <translation>합치기</translation>
    </message>
    <message>
        <source>Separate</source>
        <translation>나누기</translation>
    </message>
    <message>
        <source>Their common name</source>
        <translation>합친 이름</translation>
    </message>
    <message>
        <source>Tick some classes first.</source>
        <translation>먼저 클래스를 선택하세요.</translation>
    </message>
</context>
<context>
    <name>framemill::ui::ClockFields</name>
    <message>
        <source>All cameras</source>
        <translation>모든 카메라</translation>
    </message>
    <message>
        <source>Folder or file of the camera</source>
        <translation>카메라의 폴더 또는 파일</translation>
    </message>
    <message>
        <source>If a camera’s clock was wrong, give the time at which it began (2024-05-01 08:00:00), or what to add (+9h, -1h30m). A time is kept as what it adds.</source>
        <translation>카메라 시계가 틀렸다면 실제 시작 시각(2024-05-01 08:00:00)이나 더할 시간(+9h, -1h30m)을 입력하세요. 시각은 더할 시간으로 바뀌어 저장됩니다.</translation>
    </message>
    <message>
        <source>True start, or shift</source>
        <translation>실제 시작 시각 또는 보정 시간</translation>
    </message>
</context>
<context>
    <name>framemill::ui::CodeForm</name>
    <message>
        <source>Done</source>
        <translation>완료</translation>
    </message>
    <message>
        <source>Edit the code…</source>
        <translation>코드 편집…</translation>
    </message>
    <message>
        <source>Imports</source>
        <translation>가져오기(import)</translation>
    </message>
    <message>
        <source>Line %1</source>
        <translation>%1행</translation>
    </message>
    <message>
        <source>Python code</source>
        <translation>Python 코드</translation>
    </message>
    <message>
        <source>Runs first, to set up</source>
        <translation>준비를 위해 먼저 실행</translation>
    </message>
    <message>
        <source>Runs for each image</source>
        <translation>이미지마다 실행</translation>
    </message>
</context>
<context>
    <name>framemill::ui::ComparePanel</name>
    <message>
        <source>%1 frames/s</source>
        <translation>초당 %1프레임</translation>
    </message>
    <message>
        <source>%1 of %2 lost, %3 new</source>
        <translation>%2개 중 %1개 놓침, %3개 새로 찾음</translation>
    </message>
    <message>
        <source>%1 overlap</source>
        <translation>겹침 %1</translation>
    </message>
    <message>
        <source>%1 px slices</source>
        <translation>%1 px 슬라이스</translation>
    </message>
    <message numerus="yes">
        <source>%Ln crossing(s)</source>
        <translation>
            <numerusform>통과 %Ln회</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln image(s)</source>
        <translation>
            <numerusform>이미지 %Ln장</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln inference(s)</source>
        <translation>
            <numerusform>추론 %Ln회</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln object(s)</source>
        <translation>
            <numerusform>객체 %Ln개</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln track(s)</source>
        <translation>
            <numerusform>트랙 %Ln개</numerusform>
        </translation>
    </message>
    <message>
        <source>As you set it</source>
        <translation>처음 설정</translation>
    </message>
    <message>
        <source>COCO or YOLO labels (*.json *.yaml *.yml *.txt)</source>
        <translation>COCO 또는 YOLO 라벨 (*.json *.yaml *.yml *.txt)</translation>
    </message>
    <message>
        <source>Choose a setting to see what it found. A dotted ring marks what it loses.</source>
        <translation>설정을 고르면 찾은 객체가 표시됩니다. 점선 원은 놓친 객체입니다.</translation>
    </message>
    <message>
        <source>Choose the labels</source>
        <translation>라벨 선택</translation>
    </message>
    <message>
        <source>Choosing a sample…</source>
        <translation>샘플을 고르는 중…</translation>
    </message>
    <message>
        <source>Close the comparison</source>
        <translation>비교 닫기</translation>
    </message>
    <message>
        <source>Compare again</source>
        <translation>다시 비교</translation>
    </message>
    <message>
        <source>Compare settings</source>
        <translation>설정 비교</translation>
    </message>
    <message>
        <source>Every frame</source>
        <translation>모든 프레임</translation>
    </message>
    <message>
        <source>Half size</source>
        <translation>절반 크기</translation>
    </message>
    <message>
        <source>In the sample</source>
        <translation>샘플 결과</translation>
    </message>
    <message>
        <source>In use</source>
        <translation>사용 중</translation>
    </message>
    <message>
        <source>Next file</source>
        <translation>다음 파일</translation>
    </message>
    <message>
        <source>Nothing has been compared yet.</source>
        <translation>아직 비교하지 않았습니다.</translation>
    </message>
    <message>
        <source>Only a job with slices or videos has settings to compare.</source>
        <translation>슬라이스나 동영상이 있는 작업만 설정을 비교할 수 있습니다.</translation>
    </message>
    <message>
        <source>Sample: %1.</source>
        <translation>샘플: %1.</translation>
    </message>
    <message>
        <source>Score against labels…</source>
        <translation>라벨로 평가…</translation>
    </message>
    <message>
        <source>Setting</source>
        <translation>설정</translation>
    </message>
    <message>
        <source>Stop</source>
        <translation>중지</translation>
    </message>
    <message>
        <source>The comparison failed</source>
        <translation>비교에 실패했습니다</translation>
    </message>
    <message>
        <source>The data is still being read.</source>
        <translation>아직 데이터를 읽고 있습니다.</translation>
    </message>
    <message>
        <source>The job has changed. Compare again first.</source>
        <translation>작업이 바뀌었습니다. 먼저 다시 비교하세요.</translation>
    </message>
    <message>
        <source>The job has this setting.</source>
        <translation>작업이 이 설정을 사용하고 있습니다.</translation>
    </message>
    <message>
        <source>There is no other file.</source>
        <translation>다른 파일이 없습니다.</translation>
    </message>
    <message>
        <source>Trying setting %1 of %2…</source>
        <translation>설정 %2개 중 %1번째를 시험하는 중…</translation>
    </message>
    <message>
        <source>Use</source>
        <translation>사용</translation>
    </message>
    <message>
        <source>Use %1</source>
        <translation>%1 사용</translation>
    </message>
    <message>
        <source>What the chosen setting found in %1</source>
        <translation>선택한 설정이 %1에서 찾은 객체</translation>
    </message>
    <message>
        <source>Whole job</source>
        <translation>전체 작업</translation>
    </message>
    <message>
        <source>about %1</source>
        <translation>약 %1</translation>
    </message>
    <message>
        <source>recall %1, precision %2</source>
        <translation>재현율 %1, 정밀도 %2</translation>
    </message>
    <message numerus="yes">
        <source>up to %1 of %Ln video(s)</source>
        <translation>
            <numerusform>동영상 %Ln개에서 최대 %1</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>framemill::ui::CorrectionBar</name>
    <message>
        <source>Add a box</source>
        <translation>박스 추가</translation>
    </message>
    <message>
        <source>Checked</source>
        <translation>확인됨</translation>
    </message>
    <message>
        <source>Class</source>
        <translation>클래스</translation>
    </message>
    <message>
        <source>Class of a new box</source>
        <translation>새 박스의 클래스</translation>
    </message>
    <message>
        <source>Click a box first.</source>
        <translation>먼저 박스를 클릭하세요.</translation>
    </message>
    <message>
        <source>Corrections are made in the output that is counted, “%1”.</source>
        <translation>수정은 집계하는 “%1” 출력에서 합니다.</translation>
    </message>
    <message>
        <source>Corrections need the original picture under its boxes.</source>
        <translation>수정하려면 원본 사진 위에 박스가 표시되어야 합니다.</translation>
    </message>
    <message>
        <source>Delete the box</source>
        <translation>박스 삭제</translation>
    </message>
    <message>
        <source>Mark as checked</source>
        <translation>확인됨으로 표시</translation>
    </message>
    <message>
        <source>That box is no longer in its picture.</source>
        <translation>그 박스는 더 이상 사진에 없습니다.</translation>
    </message>
    <message>
        <source>The results are being read.</source>
        <translation>결과를 읽는 중입니다.</translation>
    </message>
    <message>
        <source>There is nothing to undo.</source>
        <translation>실행 취소할 내용이 없습니다.</translation>
    </message>
    <message>
        <source>Type the new box&apos;s class first.</source>
        <translation>먼저 새 박스의 클래스를 입력하세요.</translation>
    </message>
    <message>
        <source>Undo</source>
        <translation>실행 취소</translation>
    </message>
</context>
<context>
    <name>framemill::ui::CountTable</name>
    <message>
        <source>%1. Click a number to see what is behind it.</source>
        <translation>%1 기준입니다. 숫자를 클릭하면 해당 객체를 볼 수 있습니다.</translation>
    </message>
    <message>
        <source>Columns</source>
        <translation>열</translation>
    </message>
    <message>
        <source>Counts</source>
        <translation>집계</translation>
    </message>
    <message>
        <source>Interval</source>
        <translation>간격</translation>
    </message>
    <message>
        <source>Rows</source>
        <translation>행</translation>
    </message>
    <message>
        <source>This table would be too large. Choose longer intervals, or fewer files.</source>
        <translation>표가 너무 큽니다. 간격을 늘리거나 파일을 줄이세요.</translation>
    </message>
    <message>
        <source>Total</source>
        <translation>합계</translation>
    </message>
</context>
<context>
    <name>framemill::ui::CountingForm</name>
    <message>
        <source>Area of interest</source>
        <translation>관심 영역</translation>
    </message>
    <message>
        <source>Cameras&apos; clocks</source>
        <translation>카메라 시계</translation>
    </message>
    <message>
        <source>Count</source>
        <translation>집계 단위</translation>
    </message>
    <message>
        <source>Draw</source>
        <translation>그리기</translation>
    </message>
    <message>
        <source>Lowest confidence, in percent</source>
        <translation>최저 신뢰도(%)</translation>
    </message>
    <message>
        <source>Minutes between events</source>
        <translation>이벤트 사이 간격(분)</translation>
    </message>
    <message>
        <source>Only what lies inside it is counted.</source>
        <translation>이 영역 안에 있는 것만 집계합니다.</translation>
    </message>
    <message>
        <source>Output</source>
        <translation>출력</translation>
    </message>
    <message>
        <source>Remove</source>
        <translation>제거</translation>
    </message>
    <message>
        <source>What counts</source>
        <translation>집계 대상</translation>
    </message>
</context>
<context>
    <name>framemill::ui::CropGrid</name>
    <message>
        <source>Cannot be read</source>
        <translation>읽을 수 없음</translation>
    </message>
    <message>
        <source>Objects and pictures to review</source>
        <translation>검토할 객체와 사진</translation>
    </message>
</context>
<context>
    <name>framemill::ui::Disclosure</name>
    <message>
        <source>Collapsed</source>
        <translation>접힘</translation>
    </message>
    <message>
        <source>Expanded</source>
        <translation>펼쳐짐</translation>
    </message>
</context>
<context>
    <name>framemill::ui::EntryForm</name>
    <message>
        <source>A column of the job&apos;s results.</source>
        <translation>작업 결과의 열 하나입니다.</translation>
    </message>
    <message>
        <source>A value that each job can change. To use it, press the link button beside a field of a step.</source>
        <translation>작업마다 바꿀 수 있는 값입니다. 사용하려면 스텝의 필드 옆에 있는 연결 버튼을 누르세요.</translation>
    </message>
    <message>
        <source>Add input image</source>
        <translation>입력 이미지 추가</translation>
    </message>
    <message>
        <source>Add parameter</source>
        <translation>파라미터 추가</translation>
    </message>
    <message>
        <source>All steps of this block share it. It runs only in a job that you allow it for.</source>
        <translation>이 블록의 모든 스텝이 함께 씁니다. 허용한 작업에서만 실행됩니다.</translation>
    </message>
    <message>
        <source>Begin with “Add step”, and choose a model.</source>
        <translation>먼저 “스텝 추가”를 눌러 모델을 선택하세요.</translation>
    </message>
    <message>
        <source>Coordinates</source>
        <translation>좌표</translation>
    </message>
    <message>
        <source>Default</source>
        <translation>기본값</translation>
    </message>
    <message>
        <source>Description</source>
        <translation>설명</translation>
    </message>
    <message>
        <source>Each image of the job, or each frame of its videos.</source>
        <translation>작업의 각 이미지 또는 동영상의 각 프레임입니다.</translation>
    </message>
    <message>
        <source>Each job can change these. Here are their defaults.</source>
        <translation>작업마다 바꿀 수 있는 값입니다. 여기서는 기본값을 정합니다.</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>이름</translation>
    </message>
    <message>
        <source>Of the crop or slice</source>
        <translation>크롭 또는 슬라이스 기준</translation>
    </message>
    <message>
        <source>Of the input image</source>
        <translation>입력 이미지 기준</translation>
    </message>
    <message>
        <source>Output</source>
        <translation>출력</translation>
    </message>
    <message>
        <source>Outputs</source>
        <translation>출력</translation>
    </message>
    <message>
        <source>Parameters</source>
        <translation>파라미터</translation>
    </message>
    <message>
        <source>Python code</source>
        <translation>Python 코드</translation>
    </message>
    <message>
        <source>Remove</source>
        <translation>제거</translation>
    </message>
    <message>
        <source>Rename or remove “%1”</source>
        <translation>“%1” 이름 변경 또는 제거</translation>
    </message>
    <message>
        <source>Select a step to edit it. Drag from the dot beneath one to connect it.</source>
        <translation>편집할 스텝을 선택하세요. 스텝 아래의 점을 드래그하면 연결할 수 있습니다.</translation>
    </message>
    <message>
        <source>Select a step, and tick the outputs that belong in the results.</source>
        <translation>스텝을 선택한 뒤 결과에 포함할 출력을 선택하세요.</translation>
    </message>
    <message>
        <source>This is required.</source>
        <translation>필수 항목입니다.</translation>
    </message>
    <message>
        <source>This name is taken.</source>
        <translation>이미 사용 중인 이름입니다.</translation>
    </message>
    <message>
        <source>Tick what belongs in the job&apos;s results.</source>
        <translation>작업 결과에 포함할 항목을 선택하세요.</translation>
    </message>
    <message>
        <source>Unavailable block</source>
        <translation>사용할 수 없는 블록</translation>
    </message>
    <message>
        <source>Use A to Z, digits, _ and - only.</source>
        <translation>영문자, 숫자, _, -만 사용할 수 있습니다.</translation>
    </message>
    <message>
        <source>What it holds</source>
        <translation>담을 내용</translation>
    </message>
    <message>
        <source>Workflow</source>
        <translation>Workflow</translation>
    </message>
</context>
<context>
    <name>framemill::ui::ExportPanel</name>
    <message>
        <source>Add when and where each picture was taken</source>
        <translation>각 이미지의 촬영 일시와 위치 포함</translation>
    </message>
    <message>
        <source>All results</source>
        <translation>모든 결과</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>취소</translation>
    </message>
    <message>
        <source>Change…</source>
        <translation>변경…</translation>
    </message>
    <message>
        <source>Draw boxes only, without labels</source>
        <translation>레이블 없이 박스만 그리기</translation>
    </message>
    <message>
        <source>Export</source>
        <translation>내보내기</translation>
    </message>
    <message>
        <source>Export into</source>
        <translation>내보낼 폴더 선택</translation>
    </message>
    <message>
        <source>Export to</source>
        <translation>내보낼 파일 지정</translation>
    </message>
    <message>
        <source>For other tools</source>
        <translation>다른 도구용</translation>
    </message>
    <message>
        <source>Format</source>
        <translation>형식</translation>
    </message>
    <message>
        <source>Interval</source>
        <translation>시간 구간</translation>
    </message>
    <message>
        <source>Intervals of %1</source>
        <translation>%1 간격</translation>
    </message>
    <message>
        <source>Language</source>
        <translation>언어</translation>
    </message>
    <message>
        <source>Link to the files instead of copying them</source>
        <translation>파일을 복사하지 않고 링크</translation>
    </message>
    <message>
        <source>Maps</source>
        <translation>지도</translation>
    </message>
    <message>
        <source>Only the output “%1”.</source>
        <translation>“%1” 출력만 내보냅니다.</translation>
    </message>
    <message>
        <source>Only what the Pictures tab shows</source>
        <translation>사진 탭에 보이는 것만</translation>
    </message>
    <message>
        <source>Pictures</source>
        <translation>사진</translation>
    </message>
    <message>
        <source>Preview</source>
        <translation>미리 보기</translation>
    </message>
    <message>
        <source>Save to</source>
        <translation>저장 위치</translation>
    </message>
    <message>
        <source>Tables</source>
        <translation>표</translation>
    </message>
    <message>
        <source>The Summary&apos;s filters do not apply to exports</source>
        <translation>요약의 필터는 내보내기에 적용되지 않습니다</translation>
    </message>
    <message>
        <source>The export also counts what those filters hide, so its numbers may be higher. To export only some classes, choose them on the Pictures tab, and export from there.</source>
        <translation>필터로 숨긴 항목도 집계되므로 내보낸 숫자가 더 클 수 있습니다. 일부 클래스만 내보내려면 사진 탭에서 클래스를 선택한 뒤 그 탭에서 내보내세요.</translation>
    </message>
    <message>
        <source>The job has not finished, so this is what it has so far.</source>
        <translation>작업이 끝나지 않아 지금까지의 결과만 포함됩니다.</translation>
    </message>
    <message numerus="yes">
        <source>The results of %Ln file(s).</source>
        <translation>
            <numerusform>파일 %Ln개의 결과입니다.</numerusform>
        </translation>
    </message>
    <message>
        <source>To hand over</source>
        <translation>제출용</translation>
    </message>
    <message>
        <source>What to export</source>
        <translation>내보낼 내용</translation>
    </message>
</context>
<context>
    <name>framemill::ui::ExportPreviewView</name>
    <message numerus="yes">
        <source>From the first %Ln picture(s) only.</source>
        <translation>
            <numerusform>처음 사진 %Ln장만 반영했습니다.</numerusform>
        </translation>
    </message>
    <message>
        <source>Making a preview…</source>
        <translation>미리 보기를 만드는 중…</translation>
    </message>
    <message>
        <source>Preview</source>
        <translation>미리 보기</translation>
    </message>
    <message>
        <source>The beginning only.</source>
        <translation>앞부분만 표시합니다.</translation>
    </message>
    <message>
        <source>There is no preview.</source>
        <translation>미리 보기가 없습니다.</translation>
    </message>
</context>
<context>
    <name>framemill::ui::ExportProgress</name>
    <message>
        <source>Cancel</source>
        <translation>취소</translation>
    </message>
    <message numerus="yes">
        <source>Exported %Ln file(s)</source>
        <translation>
            <numerusform>%Ln개 파일을 내보냈습니다</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Exported %Ln line(s)</source>
        <translation>
            <numerusform>%Ln개 줄을 내보냈습니다</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Exported %Ln map feature(s)</source>
        <translation>
            <numerusform>%Ln개 지도 객체를 내보냈습니다</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Exported %Ln object(s)</source>
        <translation>
            <numerusform>객체 %Ln개를 내보냈습니다</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Exported %Ln picture(s)</source>
        <translation>
            <numerusform>%Ln개 이미지를 내보냈습니다</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Exported %Ln row(s)</source>
        <translation>
            <numerusform>%Ln개 행을 내보냈습니다</numerusform>
        </translation>
    </message>
    <message>
        <source>Exporting</source>
        <translation>내보내는 중</translation>
    </message>
    <message>
        <source>Nothing was exported</source>
        <translation>내보내지 못했습니다</translation>
    </message>
    <message>
        <source>Show in folder</source>
        <translation>폴더에서 보기</translation>
    </message>
    <message>
        <source>The export was cancelled</source>
        <translation>내보내기를 취소했습니다</translation>
    </message>
</context>
<context>
    <name>framemill::ui::FieldRow</name>
    <message>
        <source>A job can change it as the parameter “%1”.</source>
        <translation>작업에서 “%1” 파라미터로 바꿀 수 있습니다.</translation>
    </message>
    <message>
        <source>Add %1</source>
        <translation>%1 추가</translation>
    </message>
    <message>
        <source>Clear</source>
        <translation>지우기</translation>
    </message>
    <message>
        <source>Fix this value in the step</source>
        <translation>이 값을 스텝에 고정</translation>
    </message>
    <message>
        <source>Make it a parameter, which each job can change</source>
        <translation>작업마다 바꿀 수 있는 파라미터로 만들기</translation>
    </message>
    <message>
        <source>No step fits here yet. Add one first.</source>
        <translation>아직 연결할 수 있는 스텝이 없습니다. 먼저 스텝을 추가하세요.</translation>
    </message>
    <message>
        <source>Not connected</source>
        <translation>연결 안 됨</translation>
    </message>
    <message>
        <source>Use the default</source>
        <translation>기본값 사용</translation>
    </message>
    <message>
        <source>Where “%1” comes from</source>
        <translation>“%1” 값을 가져올 곳</translation>
    </message>
</context>
<context>
    <name>framemill::ui::FigureRow</name>
    <message>
        <source>%1 km/h</source>
        <translation>%1 km/h</translation>
    </message>
    <message>
        <source>%1 m²</source>
        <translation>%1 m²</translation>
    </message>
    <message>
        <source>85% are slower</source>
        <translation>85백분위 속도</translation>
    </message>
    <message>
        <source>All tracks</source>
        <translation>전체 궤적</translation>
    </message>
    <message>
        <source>Days of effort</source>
        <translation>조사 일수</translation>
    </message>
    <message>
        <source>Mean speed</source>
        <translation>평균 속도</translation>
    </message>
    <message>
        <source>Their area</source>
        <translation>면적 합계</translation>
    </message>
    <message>
        <source>With a speed</source>
        <translation>속도가 있는 객체</translation>
    </message>
</context>
<context>
    <name>framemill::ui::FilterPanel</name>
    <message>
        <source>%1 or more</source>
        <translation>%1 이상</translation>
    </message>
    <message numerus="yes">
        <source>%Ln result(s) reach it.</source>
        <translation>
            <numerusform>결과 %Ln개가 기준을 충족합니다.</numerusform>
        </translation>
    </message>
    <message>
        <source>Boxes</source>
        <translation>박스</translation>
    </message>
    <message>
        <source>Classes</source>
        <translation>클래스</translation>
    </message>
    <message>
        <source>Clear filters</source>
        <translation>필터 지우기</translation>
    </message>
    <message>
        <source>Confidence</source>
        <translation>신뢰도</translation>
    </message>
    <message>
        <source>Hide all</source>
        <translation>모두 숨기기</translation>
    </message>
    <message>
        <source>How many results have each confidence, on a logarithmic scale.</source>
        <translation>신뢰도별 결과 수(로그 눈금)입니다.</translation>
    </message>
    <message>
        <source>Keypoints</source>
        <translation>키포인트</translation>
    </message>
    <message>
        <source>Labels</source>
        <translation>라벨</translation>
    </message>
    <message>
        <source>Lowest confidence, in percent</source>
        <translation>최소 신뢰도(%)</translation>
    </message>
    <message>
        <source>Masks</source>
        <translation>마스크</translation>
    </message>
    <message>
        <source>No detections or classes</source>
        <translation>탐지 결과 또는 클래스 없음</translation>
    </message>
    <message>
        <source>Output</source>
        <translation>출력</translation>
    </message>
    <message>
        <source>Overlays</source>
        <translation>오버레이</translation>
    </message>
    <message>
        <source>Show all</source>
        <translation>모두 표시</translation>
    </message>
    <message>
        <source>Slices</source>
        <translation>슬라이스</translation>
    </message>
    <message>
        <source>The job kept nothing below %1.</source>
        <translation>%1 미만은 저장되지 않았습니다.</translation>
    </message>
    <message>
        <source>Tracks</source>
        <translation>궤적</translation>
    </message>
</context>
<context>
    <name>framemill::ui::ForecastCard</name>
    <message>
        <source>%1 (this computer)</source>
        <translation>%1 (이 컴퓨터)</translation>
    </message>
    <message>
        <source>%1 across, %2 down</source>
        <translation>가로 %1, 세로 %2</translation>
    </message>
    <message>
        <source>%1 across, %2 down, and the whole</source>
        <translation>가로 %1, 세로 %2, 전체 이미지</translation>
    </message>
    <message>
        <source>%1 – %2</source>
        <translation>%1~%2</translation>
    </message>
    <message>
        <source>Going by the sample</source>
        <translation>샘플 기준</translation>
    </message>
    <message>
        <source>Inferences</source>
        <translation>추론 횟수</translation>
    </message>
    <message>
        <source>Measured on a sample</source>
        <translation>샘플로 측정</translation>
    </message>
    <message>
        <source>Measured; %1 is free</source>
        <translation>측정값, 여유 %1</translation>
    </message>
    <message>
        <source>Memory</source>
        <translation>메모리</translation>
    </message>
    <message>
        <source>Model input</source>
        <translation>모델 입력</translation>
    </message>
    <message>
        <source>Not sliced, and shrunk to %1</source>
        <translation>나누지 않고 %1 크기로 축소</translation>
    </message>
    <message>
        <source>On %1 images and frames</source>
        <translation>이미지와 프레임 %1개 기준</translation>
    </message>
    <message numerus="yes">
        <source>On %Ln frame(s)</source>
        <translation>
            <numerusform>%Ln프레임 기준</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>On %Ln image(s)</source>
        <translation>
            <numerusform>이미지 %Ln장 기준</numerusform>
        </translation>
    </message>
    <message>
        <source>On the GPU about %1 of %2</source>
        <translation>GPU %2 중 약 %1</translation>
    </message>
    <message>
        <source>Pictures are not sliced</source>
        <translation>슬라이스로 나누지 않음</translation>
    </message>
    <message>
        <source>Plus some for each object found</source>
        <translation>찾은 객체마다 추가됨</translation>
    </message>
    <message>
        <source>Requests: %1</source>
        <translation>요청: %1</translation>
    </message>
    <message>
        <source>Requests: one for each part that step “%1” makes. The time leaves them out.</source>
        <translation>요청: “%1” 스텝이 만드는 부분마다 한 번. 예상 시간에는 포함되지 않습니다.</translation>
    </message>
    <message>
        <source>Requests: up to %1</source>
        <translation>요청: 최대 %1</translation>
    </message>
    <message>
        <source>Rough, from past jobs</source>
        <translation>이전 작업으로 추정</translation>
    </message>
    <message>
        <source>Rough, from past jobs with these models</source>
        <translation>같은 모델의 이전 작업으로 추정</translation>
    </message>
    <message>
        <source>Rough, from typical speeds</source>
        <translation>일반적인 속도로 추정</translation>
    </message>
    <message>
        <source>Rough; %1 is free</source>
        <translation>추정값, 여유 %1</translation>
    </message>
    <message>
        <source>Slices per frame</source>
        <translation>프레임당 슬라이스</translation>
    </message>
    <message>
        <source>Step “%1” sends its pictures and texts to: %2</source>
        <translation>“%1” 스텝이 이미지와 텍스트를 보내는 곳: %2</translation>
    </message>
    <message>
        <source>Time</source>
        <translation>시간</translation>
    </message>
    <message>
        <source>What the job will cost</source>
        <translation>작업 예상 비용</translation>
    </message>
</context>
<context>
    <name>framemill::ui::GraphView</name>
    <message>
        <source>%1; follows %2</source>
        <translation>%1, 선행 항목: %2</translation>
    </message>
    <message>
        <source>Graph of the Workflow</source>
        <translation>Workflow 그래프</translation>
    </message>
</context>
<context>
    <name>framemill::ui::JobCommands</name>
    <message>
        <source>Abort</source>
        <translation>중단</translation>
    </message>
    <message>
        <source>Delete</source>
        <translation>삭제</translation>
    </message>
    <message>
        <source>Delete the job “%1”?</source>
        <translation>“%1” 작업을 삭제할까요?</translation>
    </message>
    <message>
        <source>Delete…</source>
        <translation>삭제…</translation>
    </message>
    <message>
        <source>Discard the results of “%1” and start again?</source>
        <translation>“%1”의 결과를 버리고 처음부터 시작할까요?</translation>
    </message>
    <message>
        <source>Edit…</source>
        <translation>편집…</translation>
    </message>
    <message>
        <source>Every file is processed anew.</source>
        <translation>모든 파일을 새로 처리합니다.</translation>
    </message>
    <message>
        <source>It cannot be resumed afterwards. Its results stay in %1.</source>
        <translation>삭제한 작업은 재개할 수 없습니다. 결과는 %1에 그대로 남습니다.</translation>
    </message>
    <message>
        <source>Its results are in Framemill&apos;s data folder, and are deleted with it. Your images and videos stay.</source>
        <translation>결과는 Framemill 데이터 폴더에 있으며 작업과 함께 삭제됩니다. 원본 이미지와 동영상은 그대로 남습니다.</translation>
    </message>
    <message>
        <source>New job like this</source>
        <translation>같은 설정으로 새 작업</translation>
    </message>
    <message>
        <source>Open output folder</source>
        <translation>출력 폴더 열기</translation>
    </message>
    <message>
        <source>Pause</source>
        <translation>일시 정지</translation>
    </message>
    <message>
        <source>Rename…</source>
        <translation>이름 바꾸기…</translation>
    </message>
    <message>
        <source>Restart</source>
        <translation>다시 시작</translation>
    </message>
    <message>
        <source>Resume</source>
        <translation>재개</translation>
    </message>
    <message>
        <source>Start again</source>
        <translation>처음부터 시작</translation>
    </message>
    <message>
        <source>The failed files could not be retried</source>
        <translation>실패한 파일을 재시도하지 못했습니다</translation>
    </message>
    <message>
        <source>The job could not be aborted</source>
        <translation>작업을 중단하지 못했습니다</translation>
    </message>
    <message>
        <source>The job could not be deleted</source>
        <translation>작업을 삭제하지 못했습니다</translation>
    </message>
    <message>
        <source>The job could not be paused</source>
        <translation>작업을 일시 정지하지 못했습니다</translation>
    </message>
    <message>
        <source>The job could not be renamed</source>
        <translation>작업 이름을 바꾸지 못했습니다</translation>
    </message>
    <message>
        <source>The job could not be restarted</source>
        <translation>작업을 다시 시작하지 못했습니다</translation>
    </message>
    <message>
        <source>The job could not go on</source>
        <translation>작업을 계속하지 못했습니다</translation>
    </message>
    <message>
        <source>The job could not go on in that folder</source>
        <translation>해당 폴더에서 작업을 계속하지 못했습니다</translation>
    </message>
    <message>
        <source>The job is saving its results.</source>
        <translation>작업이 결과를 저장하고 있습니다.</translation>
    </message>
    <message>
        <source>The job&apos;s name</source>
        <translation>작업 이름</translation>
    </message>
    <message>
        <source>The job&apos;s settings could not be read</source>
        <translation>작업 설정을 읽지 못했습니다</translation>
    </message>
    <message>
        <source>There are no results yet.</source>
        <translation>아직 결과가 없습니다.</translation>
    </message>
    <message>
        <source>View results</source>
        <translation>결과 보기</translation>
    </message>
</context>
<context>
    <name>framemill::ui::JobControls</name>
    <message>
        <source>No</source>
        <translation>아니요</translation>
    </message>
    <message>
        <source>Reset “%1”</source>
        <translation>“%1” 초기화</translation>
    </message>
    <message>
        <source>Yes</source>
        <translation>예</translation>
    </message>
</context>
<context>
    <name>framemill::ui::JobDraft</name>
    <message>
        <source>As before</source>
        <translation>이전과 같음</translation>
    </message>
</context>
<context>
    <name>framemill::ui::JobOverview</name>
    <message>
        <source>%1 frames/s on average</source>
        <translation>평균 초당 %1프레임</translation>
    </message>
    <message>
        <source>%1 images/s on average</source>
        <translation>평균 초당 이미지 %1장</translation>
    </message>
    <message>
        <source>%1 of %2</source>
        <translation>%1 / %2</translation>
    </message>
    <message numerus="yes">
        <source>%1 of %Ln file(s)</source>
        <translation>
            <numerusform>파일 %Ln개 중 %1개</numerusform>
        </translation>
    </message>
    <message>
        <source>At this rate the job needs about %1, which is more than its timeout. Its results will be kept, and a restart will do the rest.</source>
        <translation>현재 속도로는 %1 정도 걸려 타임아웃을 넘깁니다. 결과는 보존되며, 다시 시작하면 나머지를 처리합니다.</translation>
    </message>
    <message>
        <source>Budget</source>
        <translation>시간 한도</translation>
    </message>
    <message>
        <source>Chunks</source>
        <translation>청크</translation>
    </message>
    <message>
        <source>Decoding inputs</source>
        <translation>Decoding inputs</translation>
    </message>
    <message>
        <source>Encoding video</source>
        <translation>Encoding video</translation>
    </message>
    <message>
        <source>Found</source>
        <translation>탐지 수</translation>
    </message>
    <message>
        <source>Machine time</source>
        <translation>머신 시간</translation>
    </message>
    <message>
        <source>Other steps</source>
        <translation>기타 스텝</translation>
    </message>
    <message>
        <source>Peak memory</source>
        <translation>최대 메모리</translation>
    </message>
    <message>
        <source>Progress</source>
        <translation>진행률</translation>
    </message>
    <message>
        <source>Rows</source>
        <translation>행</translation>
    </message>
    <message>
        <source>Throughput</source>
        <translation>처리량</translation>
    </message>
    <message>
        <source>Time per step</source>
        <translation>스텝별 시간</translation>
    </message>
    <message>
        <source>Waiting</source>
        <translation>대기 중</translation>
    </message>
    <message>
        <source>Writing outputs</source>
        <translation>Writing outputs</translation>
    </message>
</context>
<context>
    <name>framemill::ui::JobPage</name>
    <message>
        <source>More commands</source>
        <translation>명령 더 보기</translation>
    </message>
    <message>
        <source>The job cannot be read</source>
        <translation>작업을 읽을 수 없습니다</translation>
    </message>
    <message>
        <source>The job&apos;s settings are being read.</source>
        <translation>작업 설정을 읽고 있습니다.</translation>
    </message>
</context>
<context>
    <name>framemill::ui::JobRecords</name>
    <message>
        <source>%1, frame %2</source>
        <translation>%1, 프레임 %2</translation>
    </message>
    <message numerus="yes">
        <source>%Ln more</source>
        <translation>
            <numerusform>외 %Ln개</numerusform>
        </translation>
    </message>
    <message>
        <source>All are in failures.jsonl, in the output folder.</source>
        <translation>전체 내역은 출력 폴더의 failures.jsonl에 있습니다.</translation>
    </message>
    <message>
        <source>Auto (%1)</source>
        <translation>자동(%1)</translation>
    </message>
    <message>
        <source>Created</source>
        <translation>생성 일시</translation>
    </message>
    <message>
        <source>Data</source>
        <translation>데이터</translation>
    </message>
    <message>
        <source>Error</source>
        <translation>오류</translation>
    </message>
    <message>
        <source>Failed files can be retried once the job has stopped.</source>
        <translation>실패한 파일은 작업이 멈춘 뒤에 재시도할 수 있습니다.</translation>
    </message>
    <message>
        <source>Failures</source>
        <translation>실패 내역</translation>
    </message>
    <message>
        <source>Failures (%1)</source>
        <translation>실패 내역(%1)</translation>
    </message>
    <message>
        <source>Failures, log and settings</source>
        <translation>실패 내역, 로그, 설정</translation>
    </message>
    <message>
        <source>Job id</source>
        <translation>작업 ID</translation>
    </message>
    <message>
        <source>Log</source>
        <translation>로그</translation>
    </message>
    <message>
        <source>Machine type</source>
        <translation>머신 유형</translation>
    </message>
    <message>
        <source>No file has failed.</source>
        <translation>실패한 파일이 없습니다.</translation>
    </message>
    <message>
        <source>Output</source>
        <translation>출력</translation>
    </message>
    <message>
        <source>Parameters</source>
        <translation>파라미터</translation>
    </message>
    <message>
        <source>Retry</source>
        <translation>재시도</translation>
    </message>
    <message>
        <source>Select a file first.</source>
        <translation>먼저 파일을 선택하세요.</translation>
    </message>
    <message>
        <source>Settings</source>
        <translation>설정</translation>
    </message>
    <message>
        <source>Show Workflow</source>
        <translation>Workflow 보기</translation>
    </message>
    <message>
        <source>Show file</source>
        <translation>파일 위치 열기</translation>
    </message>
    <message>
        <source>Warning</source>
        <translation>경고</translation>
    </message>
</context>
<context>
    <name>framemill::ui::JobTabs</name>
    <message>
        <source>Job</source>
        <translation>작업</translation>
    </message>
    <message>
        <source>Pictures</source>
        <translation>사진</translation>
    </message>
    <message>
        <source>Review</source>
        <translation>검토</translation>
    </message>
    <message>
        <source>Summary</source>
        <translation>요약</translation>
    </message>
    <message>
        <source>Views of the job</source>
        <translation>작업 보기</translation>
    </message>
</context>
<context>
    <name>framemill::ui::JobWords</name>
    <message>
        <source>%1 left</source>
        <translation>%1 남음</translation>
    </message>
    <message numerus="yes">
        <source>%Ln failed</source>
        <translation>
            <numerusform>%Ln개 실패</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln file(s) left</source>
        <translation>
            <numerusform>파일 %Ln개 남음</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln image(s)</source>
        <translation>
            <numerusform>이미지 %Ln장</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln video(s)</source>
        <translation>
            <numerusform>동영상 %Ln개</numerusform>
        </translation>
    </message>
    <message>
        <source>A folder of this job is gone</source>
        <translation>이 작업의 폴더를 찾을 수 없습니다</translation>
    </message>
    <message>
        <source>A step failed</source>
        <translation>스텝 실패</translation>
    </message>
    <message>
        <source>Aborted</source>
        <translation>중단됨</translation>
    </message>
    <message>
        <source>Aborted at %1</source>
        <translation>%1에서 중단되었습니다</translation>
    </message>
    <message>
        <source>Add or correct the files&apos; JSON sidecars, then retry.</source>
        <translation>파일의 JSON 사이드카를 추가하거나 수정한 뒤 재시도하세요.</translation>
    </message>
    <message>
        <source>Check the disk and restart, or go on in another folder.</source>
        <translation>디스크를 확인하고 다시 시작하거나 다른 폴더에서 계속하세요.</translation>
    </message>
    <message>
        <source>Check the machine&apos;s memory and GPU, or restart on the CPU.</source>
        <translation>머신의 메모리와 GPU를 확인하거나 CPU로 다시 시작하세요.</translation>
    </message>
    <message>
        <source>Close other programs, or restart with fewer workers.</source>
        <translation>다른 프로그램을 닫거나 worker 수를 줄여 다시 시작하세요.</translation>
    </message>
    <message>
        <source>Convert the files to JPEG, PNG or H.264, then retry.</source>
        <translation>파일을 JPEG, PNG 또는 H.264로 변환한 뒤 재시도하세요.</translation>
    </message>
    <message>
        <source>Copy the files again from the camera, then retry.</source>
        <translation>카메라에서 파일을 다시 복사한 뒤 재시도하세요.</translation>
    </message>
    <message>
        <source>Copy the files again, then retry. A video keeps its results up to the damage.</source>
        <translation>파일을 다시 복사한 뒤 재시도하세요. 동영상은 손상된 지점까지의 결과가 보존됩니다.</translation>
    </message>
    <message>
        <source>Crashes the job</source>
        <translation>처리 중 충돌</translation>
    </message>
    <message>
        <source>Damaged file</source>
        <translation>손상된 파일</translation>
    </message>
    <message>
        <source>Done</source>
        <translation>완료</translation>
    </message>
    <message>
        <source>Each message gives the cause. Remove it, then retry.</source>
        <translation>각 메시지에 나온 원인을 해결한 뒤 재시도하세요.</translation>
    </message>
    <message>
        <source>Empty file</source>
        <translation>빈 파일</translation>
    </message>
    <message>
        <source>Exporting</source>
        <translation>내보내는 중</translation>
    </message>
    <message>
        <source>Failed</source>
        <translation>실패</translation>
    </message>
    <message>
        <source>Finished results are kept, and paused time is not charged.</source>
        <translation>완료된 결과는 보존되며, 일시 정지한 시간은 시간 한도에서 차감되지 않습니다.</translation>
    </message>
    <message>
        <source>Finished results are kept. A restart does only what is left.</source>
        <translation>완료된 결과는 보존됩니다. 다시 시작하면 남은 부분만 처리합니다.</translation>
    </message>
    <message>
        <source>Finished results are kept. Restart once the cause is removed.</source>
        <translation>완료된 결과는 보존됩니다. 원인을 해결한 뒤 다시 시작하세요.</translation>
    </message>
    <message>
        <source>Finished results are kept. Resume to do the rest.</source>
        <translation>완료된 결과는 보존됩니다. 재개하면 나머지를 처리합니다.</translation>
    </message>
    <message>
        <source>Finished results are kept. The rest should take about %1.</source>
        <translation>완료된 결과는 보존됩니다. 나머지는 %1 정도 걸릴 것으로 예상됩니다.</translation>
    </message>
    <message>
        <source>Free some space and restart, or go on in another folder.</source>
        <translation>공간을 확보하고 다시 시작하거나 다른 폴더에서 계속하세요.</translation>
    </message>
    <message>
        <source>Interrupted</source>
        <translation>비정상 종료</translation>
    </message>
    <message>
        <source>It ran out before the first result. Restart with a much longer timeout, or none.</source>
        <translation>첫 결과가 나오기 전에 시간이 초과되었습니다. 타임아웃을 크게 늘리거나 없애고 다시 시작하세요.</translation>
    </message>
    <message>
        <source>Make the pictures smaller or save them as tiled TIFF, then retry.</source>
        <translation>이미지 크기를 줄이거나 타일 방식의 TIFF로 저장한 뒤 재시도하세요.</translation>
    </message>
    <message>
        <source>Missing metadata</source>
        <translation>메타데이터 없음</translation>
    </message>
    <message>
        <source>Missing or forbidden</source>
        <translation>파일 없음 또는 권한 없음</translation>
    </message>
    <message>
        <source>Other failure</source>
        <translation>기타 실패</translation>
    </message>
    <message>
        <source>Out of memory</source>
        <translation>메모리 부족</translation>
    </message>
    <message>
        <source>Paused</source>
        <translation>일시 정지됨</translation>
    </message>
    <message>
        <source>Paused at %1</source>
        <translation>%1에서 일시 정지되었습니다</translation>
    </message>
    <message>
        <source>Pausing</source>
        <translation>일시 정지 중</translation>
    </message>
    <message>
        <source>Plug its disk in and resume, or show where it is now.</source>
        <translation>디스크를 연결하고 재개하거나 폴더의 현재 위치를 지정하세요.</translation>
    </message>
    <message>
        <source>Put the files back or allow reading them, then retry.</source>
        <translation>파일을 원래 위치에 두거나 읽기 권한을 부여한 뒤 재시도하세요.</translation>
    </message>
    <message>
        <source>Queued</source>
        <translation>대기 중</translation>
    </message>
    <message>
        <source>Repair the files that are listed below, or let the job pass over them.</source>
        <translation>아래에 나열된 파일을 복구하거나 작업이 해당 파일을 건너뛰게 하세요.</translation>
    </message>
    <message>
        <source>Running</source>
        <translation>실행 중</translation>
    </message>
    <message>
        <source>Starting</source>
        <translation>시작하는 중</translation>
    </message>
    <message>
        <source>The disk is full</source>
        <translation>디스크가 가득 찼습니다</translation>
    </message>
    <message>
        <source>The files may be damaged or too large. Convert them, then retry.</source>
        <translation>파일이 손상되었거나 너무 클 수 있습니다. 파일을 변환한 뒤 재시도하세요.</translation>
    </message>
    <message>
        <source>The job could not go on</source>
        <translation>작업을 계속하지 못했습니다</translation>
    </message>
    <message>
        <source>The job stopped at %1</source>
        <translation>작업이 %1에서 멈췄습니다</translation>
    </message>
    <message>
        <source>The message names the step. Change it in the Workflow and start a new job.</source>
        <translation>메시지에 나온 스텝을 Workflow에서 수정하고 새 작업을 시작하세요.</translation>
    </message>
    <message>
        <source>The results could not be written</source>
        <translation>결과를 저장하지 못했습니다</translation>
    </message>
    <message>
        <source>The timeout ran out at %1</source>
        <translation>%1에서 시간이 초과되었습니다</translation>
    </message>
    <message>
        <source>The work kept crashing</source>
        <translation>처리 중 충돌이 반복되었습니다</translation>
    </message>
    <message>
        <source>These did not fit even alone. Close other programs, then retry.</source>
        <translation>하나씩 처리해도 메모리가 부족했습니다. 다른 프로그램을 닫은 뒤 재시도하세요.</translation>
    </message>
    <message>
        <source>Timed out</source>
        <translation>시간 초과</translation>
    </message>
    <message>
        <source>Too large</source>
        <translation>너무 큰 파일</translation>
    </message>
    <message>
        <source>Too many images failed</source>
        <translation>실패한 이미지가 너무 많습니다</translation>
    </message>
    <message>
        <source>Took %1</source>
        <translation>%1 소요</translation>
    </message>
    <message>
        <source>Unknown format</source>
        <translation>알 수 없는 형식</translation>
    </message>
</context>
<context>
    <name>framemill::ui::JobsPage</name>
    <message>
        <source>Active</source>
        <translation>진행 중</translation>
    </message>
    <message>
        <source>All</source>
        <translation>전체</translation>
    </message>
    <message>
        <source>Choose a folder of images or videos</source>
        <translation>이미지 또는 동영상 폴더 선택</translation>
    </message>
    <message>
        <source>Choose a folder…</source>
        <translation>폴더 선택…</translation>
    </message>
    <message>
        <source>Clear filters</source>
        <translation>필터 지우기</translation>
    </message>
    <message>
        <source>Done</source>
        <translation>완료</translation>
    </message>
    <message>
        <source>Example: vehicles from above</source>
        <translation>예제: 하늘에서 본 차량</translation>
    </message>
    <message>
        <source>Jobs</source>
        <translation>작업</translation>
    </message>
    <message>
        <source>Needs attention</source>
        <translation>확인 필요</translation>
    </message>
    <message>
        <source>New Batch Job</source>
        <translation>새 배치 작업</translation>
    </message>
    <message>
        <source>No jobs match.</source>
        <translation>조건에 맞는 작업이 없습니다.</translation>
    </message>
    <message>
        <source>Resume</source>
        <translation>재개</translation>
    </message>
    <message>
        <source>Run earlier</source>
        <translation>순서 앞당기기</translation>
    </message>
    <message>
        <source>Run later</source>
        <translation>순서 미루기</translation>
    </message>
    <message>
        <source>Run the example</source>
        <translation>예제 실행</translation>
    </message>
    <message>
        <source>Search</source>
        <translation>검색</translation>
    </message>
    <message>
        <source>Search jobs</source>
        <translation>작업 검색</translation>
    </message>
    <message>
        <source>The example could not be started</source>
        <translation>예제를 시작하지 못했습니다</translation>
    </message>
    <message>
        <source>The example is starting.</source>
        <translation>예제를 시작하고 있습니다.</translation>
    </message>
    <message>
        <source>The job could not be moved</source>
        <translation>작업 순서를 바꾸지 못했습니다</translation>
    </message>
    <message>
        <source>The jobs cannot be read</source>
        <translation>작업 목록을 읽을 수 없습니다</translation>
    </message>
    <message>
        <source>Which jobs to show</source>
        <translation>표시할 작업</translation>
    </message>
    <message>
        <source>“%1” stopped at %2</source>
        <translation>“%1” 작업이 %2에서 멈췄습니다</translation>
    </message>
</context>
<context>
    <name>framemill::ui::JsonView</name>
    <message>
        <source>JSON of the Workflow</source>
        <translation>Workflow JSON</translation>
    </message>
    <message>
        <source>This is not a Workflow yet</source>
        <translation>아직 올바른 Workflow가 아닙니다</translation>
    </message>
</context>
<context>
    <name>framemill::ui::MachineMeters</name>
    <message>
        <source>%1 free</source>
        <translation>여유 %1</translation>
    </message>
    <message>
        <source>Disk</source>
        <translation>디스크</translation>
    </message>
    <message>
        <source>GPU</source>
        <translation>GPU</translation>
    </message>
    <message>
        <source>Memory</source>
        <translation>메모리</translation>
    </message>
</context>
<context>
    <name>framemill::ui::MainWindow</name>
    <message numerus="yes">
        <source>%Ln job(s) not finished yet</source>
        <translation>
            <numerusform>아직 끝나지 않은 작업이 %Ln개 있습니다</numerusform>
        </translation>
    </message>
    <message>
        <source>&amp;File</source>
        <translation>파일(&amp;F)</translation>
    </message>
    <message>
        <source>&amp;Help</source>
        <translation>도움말(&amp;H)</translation>
    </message>
    <message>
        <source>&amp;View</source>
        <translation>보기(&amp;V)</translation>
    </message>
    <message>
        <source>Checking this machine…</source>
        <translation>이 머신을 점검하는 중…</translation>
    </message>
    <message>
        <source>Data Staging</source>
        <translation>Data Staging</translation>
    </message>
    <message>
        <source>Discard</source>
        <translation>저장 안 함</translation>
    </message>
    <message>
        <source>Discard what you drew for the new job?</source>
        <translation>새 작업에 그린 내용을 버릴까요?</translation>
    </message>
    <message>
        <source>Jobs</source>
        <translation>작업</translation>
    </message>
    <message>
        <source>Jobs go on without the window. A paused job keeps its results and can be resumed later.</source>
        <translation>창을 닫아도 작업은 계속됩니다. 일시 정지한 작업은 결과가 보존되며 나중에 재개할 수 있습니다.</translation>
    </message>
    <message>
        <source>Keep running</source>
        <translation>계속 실행</translation>
    </message>
    <message>
        <source>Lines, zones and crops are kept once the job is created.</source>
        <translation>선, 구역, 크롭은 작업을 만들어야 보관됩니다.</translation>
    </message>
    <message>
        <source>Manual</source>
        <translation>설명서</translation>
    </message>
    <message>
        <source>Models</source>
        <translation>모델</translation>
    </message>
    <message>
        <source>New Batch Job</source>
        <translation>새 배치 작업</translation>
    </message>
    <message>
        <source>Nothing was sent. It may name your files, so read it before you pass it on.</source>
        <translation>아무것도 전송하지 않았습니다. 파일 이름이 들어 있을 수 있으니 전달하기 전에 읽어 보세요.</translation>
    </message>
    <message>
        <source>Only “%1” was taken</source>
        <translation>“%1”만 가져왔습니다</translation>
    </message>
    <message>
        <source>Pause</source>
        <translation>일시 정지</translation>
    </message>
    <message>
        <source>Quit</source>
        <translation>종료</translation>
    </message>
    <message>
        <source>Report a problem…</source>
        <translation>문제 보고…</translation>
    </message>
    <message>
        <source>Save a report</source>
        <translation>보고서 저장</translation>
    </message>
    <message>
        <source>Settings</source>
        <translation>설정</translation>
    </message>
    <message>
        <source>Show file</source>
        <translation>파일 위치 열기</translation>
    </message>
    <message>
        <source>Text files (*.txt)</source>
        <translation>텍스트 파일 (*.txt)</translation>
    </message>
    <message>
        <source>The report could not be saved</source>
        <translation>보고서를 저장하지 못했습니다</translation>
    </message>
    <message>
        <source>The report is saved as %1</source>
        <translation>보고서를 %1에 저장했습니다</translation>
    </message>
    <message>
        <source>To process several files in one job, drop the folder that holds them.</source>
        <translation>여러 파일을 한 작업으로 처리하려면 파일이 들어 있는 폴더를 끌어다 놓으세요.</translation>
    </message>
    <message>
        <source>Workflows</source>
        <translation>Workflow</translation>
    </message>
</context>
<context>
    <name>framemill::ui::ManualView</name>
    <message>
        <source>Manual</source>
        <translation>설명서</translation>
    </message>
    <message>
        <source>The manual is missing from %1. Install Framemill again.</source>
        <translation>%1에 설명서가 없습니다. Framemill을 다시 설치하세요.</translation>
    </message>
</context>
<context>
    <name>framemill::ui::ManualWindow</name>
    <message>
        <source>Back</source>
        <translation>뒤로</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>닫기</translation>
    </message>
    <message>
        <source>Contents</source>
        <translation>목차</translation>
    </message>
    <message>
        <source>Find on this page</source>
        <translation>이 페이지에서 찾기</translation>
    </message>
    <message>
        <source>Framemill Manual</source>
        <translation>Framemill 설명서</translation>
    </message>
    <message>
        <source>README.md</source>
        <extracomment>The manual&apos;s first page for readers of this language, as a path below docs/.</extracomment>
        <translation>guides/first-job.ko.md</translation>
    </message>
    <message>
        <source>This is the first page that you opened.</source>
        <translation>처음 연 페이지입니다.</translation>
    </message>
</context>
<context>
    <name>framemill::ui::MapView</name>
    <message>
        <source>%1 m</source>
        <translation>%1 m</translation>
    </message>
    <message numerus="yes">
        <source>%Ln object(s) with a position.</source>
        <translation>
            <numerusform>위치가 있는 객체 %Ln개.</numerusform>
        </translation>
    </message>
    <message>
        <source>A spot on the map</source>
        <translation>지도의 한 지점</translation>
    </message>
    <message>
        <source>Area of interest</source>
        <translation>관심 영역</translation>
    </message>
    <message>
        <source>Loading…</source>
        <translation>불러오는 중…</translation>
    </message>
    <message>
        <source>Map</source>
        <translation>지도</translation>
    </message>
    <message>
        <source>↑ North</source>
        <translation>↑ 북쪽</translation>
    </message>
</context>
<context>
    <name>framemill::ui::ModelDetails</name>
    <message>
        <source>Came from</source>
        <translation>출처</translation>
    </message>
    <message>
        <source>Checking…</source>
        <translation>확인 중…</translation>
    </message>
    <message>
        <source>File</source>
        <translation>파일</translation>
    </message>
    <message>
        <source>Input size</source>
        <translation>입력 크기</translation>
    </message>
    <message>
        <source>It runs on the CPU only</source>
        <translation>CPU에서만 실행됩니다</translation>
    </message>
    <message>
        <source>Licence</source>
        <translation>라이선스</translation>
    </message>
    <message>
        <source>Runs on</source>
        <translation>실행 장치</translation>
    </message>
    <message>
        <source>Size</source>
        <translation>크기</translation>
    </message>
    <message>
        <source>Task</source>
        <translation>태스크</translation>
    </message>
    <message>
        <source>This model cannot run</source>
        <translation>실행할 수 없는 모델입니다</translation>
    </message>
</context>
<context>
    <name>framemill::ui::ModelIntake</name>
    <message>
        <source>%1 of %2</source>
        <translation>%1 / %2</translation>
    </message>
    <message>
        <source>Add</source>
        <translation>추가</translation>
    </message>
    <message>
        <source>Adding the model…</source>
        <translation>모델을 추가하는 중…</translation>
    </message>
    <message>
        <source>Apply</source>
        <translation>적용</translation>
    </message>
    <message>
        <source>As assumed</source>
        <translation>추정값 사용</translation>
    </message>
    <message>
        <source>Ask its publisher how you may use it.</source>
        <translation>사용 조건은 게시자에게 문의하세요.</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>취소</translation>
    </message>
    <message>
        <source>Check that it allows what you mean to do.</source>
        <translation>사용하려는 용도가 허용되는지 확인하세요.</translation>
    </message>
    <message>
        <source>Check the connection, and try again. What has arrived is kept.</source>
        <translation>네트워크 연결을 확인하고 다시 시도하세요. 이미 받은 부분은 보존됩니다.</translation>
    </message>
    <message>
        <source>Checking the model…</source>
        <translation>모델을 확인하는 중…</translation>
    </message>
    <message>
        <source>Choose another file.</source>
        <translation>다른 파일을 선택하세요.</translation>
    </message>
    <message>
        <source>Choose…</source>
        <translation>선택…</translation>
    </message>
    <message>
        <source>Connecting…</source>
        <translation>연결 중…</translation>
    </message>
    <message>
        <source>Convert only files that you trust</source>
        <translation>신뢰할 수 있는 파일만 변환하세요</translation>
    </message>
    <message>
        <source>Converting a PyTorch file runs any code in it, with your rights. The first time, it also installs PyTorch, several gigabytes, into the data folder.</source>
        <translation>PyTorch 파일을 변환하면 파일에 든 코드가 사용자 권한으로 실행됩니다. 처음 변환할 때는 수 기가바이트 크기의 PyTorch도 데이터 폴더에 설치합니다.</translation>
    </message>
    <message>
        <source>Converting…</source>
        <translation>변환 중…</translation>
    </message>
    <message>
        <source>Download</source>
        <translation>다운로드</translation>
    </message>
    <message>
        <source>Download %1</source>
        <translation>다운로드(%1)</translation>
    </message>
    <message>
        <source>From Hugging Face</source>
        <translation>Hugging Face에서 가져오기</translation>
    </message>
    <message>
        <source>Licence: %1</source>
        <translation>라이선스: %1</translation>
    </message>
    <message>
        <source>Look up</source>
        <translation>조회</translation>
    </message>
    <message>
        <source>Looking it up…</source>
        <translation>조회 중…</translation>
    </message>
    <message>
        <source>Model ID</source>
        <translation>모델 ID</translation>
    </message>
    <message>
        <source>Models (%1)</source>
        <translation>모델 (%1)</translation>
    </message>
    <message>
        <source>ONNX file</source>
        <translation>ONNX 파일</translation>
    </message>
    <message>
        <source>One model at a time: wait for this one, or cancel it.</source>
        <translation>모델은 한 번에 하나씩 추가할 수 있습니다. 끝날 때까지 기다리거나 취소하세요.</translation>
    </message>
    <message>
        <source>Only if there are several</source>
        <translation>여러 개일 때만 입력</translation>
    </message>
    <message>
        <source>Progress</source>
        <translation>진행률</translation>
    </message>
    <message>
        <source>Published at %1</source>
        <translation>게시 위치: %1</translation>
    </message>
    <message>
        <source>Reading the model…</source>
        <translation>모델을 읽는 중…</translation>
    </message>
    <message>
        <source>Replace it</source>
        <translation>교체</translation>
    </message>
    <message>
        <source>Repository</source>
        <translation>저장소</translation>
    </message>
    <message>
        <source>The download failed</source>
        <translation>다운로드하지 못했습니다</translation>
    </message>
    <message>
        <source>The file leaves something open. Answer below to go on.</source>
        <translation>파일만으로는 알 수 없는 정보가 있습니다. 계속하려면 아래 항목을 입력하세요.</translation>
    </message>
    <message>
        <source>The library has a model “%1” already. Choose another ID, or replace it.</source>
        <translation>라이브러리에 “%1” 모델이 이미 있습니다. 다른 ID를 입력하거나 기존 모델을 교체하세요.</translation>
    </message>
    <message>
        <source>The model was not added</source>
        <translation>모델을 추가하지 못했습니다</translation>
    </message>
    <message>
        <source>This model cannot run</source>
        <translation>실행할 수 없는 모델입니다</translation>
    </message>
    <message>
        <source>Trust and convert</source>
        <translation>신뢰하고 변환</translation>
    </message>
    <message>
        <source>Workflows name the model by this. For one trained on Roboflow, use project/version.</source>
        <translation>Workflow에서 모델을 가리키는 이름입니다. Roboflow에서 학습한 모델이면 프로젝트/버전 형식으로 입력하세요.</translation>
    </message>
    <message>
        <source>You see the licence and the size before anything is downloaded.</source>
        <translation>다운로드하기 전에 라이선스와 크기를 확인할 수 있습니다.</translation>
    </message>
    <message>
        <source>cat, dog</source>
        <translation>고양이, 개</translation>
    </message>
    <message>
        <source>owner/name, or its address</source>
        <translation>소유자/이름 또는 주소</translation>
    </message>
</context>
<context>
    <name>framemill::ui::ModelsPage</name>
    <message>
        <source>A download goes on from here when you start it again. A conversion begins anew.</source>
        <translation>다운로드는 다시 시작하면 이어서 진행됩니다. 변환은 처음부터 다시 합니다.</translation>
    </message>
    <message>
        <source>Add a model</source>
        <translation>모델 추가</translation>
    </message>
    <message>
        <source>Add folder…</source>
        <translation>폴더 추가…</translation>
    </message>
    <message>
        <source>Add model…</source>
        <translation>모델 추가…</translation>
    </message>
    <message>
        <source>Available to download</source>
        <translation>다운로드 가능</translation>
    </message>
    <message>
        <source>Change the ID or settings</source>
        <translation>ID 또는 설정 변경</translation>
    </message>
    <message>
        <source>Choose the folder of a Roboflow or transformers model</source>
        <translation>Roboflow 또는 transformers 모델 폴더 선택</translation>
    </message>
    <message>
        <source>Copy the model ID</source>
        <translation>모델 ID 복사</translation>
    </message>
    <message>
        <source>Drop an .onnx file, a .pt file or a Roboflow model folder here, or choose a model to download.</source>
        <translation>.onnx 파일, .pt 파일 또는 Roboflow 모델 폴더를 여기에 끌어다 놓거나 다운로드할 모델을 선택하세요.</translation>
    </message>
    <message>
        <source>Framemill changes nothing in your own model folders.</source>
        <translation>Framemill은 사용자의 모델 폴더를 변경하지 않습니다.</translation>
    </message>
    <message>
        <source>From Hugging Face</source>
        <translation>Hugging Face에서 가져오기</translation>
    </message>
    <message>
        <source>In %1</source>
        <translation>%1 폴더</translation>
    </message>
    <message>
        <source>In the library</source>
        <translation>라이브러리</translation>
    </message>
    <message>
        <source>Models</source>
        <translation>모델</translation>
    </message>
    <message>
        <source>Only the library&apos;s copy is deleted. Unfinished jobs that use it will stop until you add it again.</source>
        <translation>라이브러리의 사본만 삭제됩니다. 이 모델을 사용하는 미완료 작업은 모델을 다시 추가할 때까지 멈춥니다.</translation>
    </message>
    <message>
        <source>Remove</source>
        <translation>제거</translation>
    </message>
    <message>
        <source>Remove the model “%1”?</source>
        <translation>“%1” 모델을 제거할까요?</translation>
    </message>
    <message>
        <source>Remove…</source>
        <translation>제거…</translation>
    </message>
    <message>
        <source>Show the file</source>
        <translation>파일 위치 열기</translation>
    </message>
    <message>
        <source>Stop</source>
        <translation>중지</translation>
    </message>
    <message>
        <source>Stop adding the model?</source>
        <translation>모델 추가를 중지할까요?</translation>
    </message>
    <message>
        <source>The model could not be removed</source>
        <translation>모델을 제거하지 못했습니다</translation>
    </message>
    <message>
        <source>The models could not be listed</source>
        <translation>모델 목록을 읽지 못했습니다</translation>
    </message>
    <message>
        <source>This model cannot run</source>
        <translation>실행할 수 없는 모델입니다</translation>
    </message>
    <message>
        <source>Try</source>
        <translation>사용해 보기</translation>
    </message>
</context>
<context>
    <name>framemill::ui::NewJobPage</name>
    <message>
        <source>A model is missing.</source>
        <translation>필요한 모델이 없습니다.</translation>
    </message>
    <message>
        <source>A sample would send real requests. Try a job on a few files instead.</source>
        <translation>샘플도 실제 요청을 보내게 됩니다. 대신 파일 몇 개로 작업을 실행해 보세요.</translation>
    </message>
    <message>
        <source>As before</source>
        <translation>이전과 같음</translation>
    </message>
    <message>
        <source>Choose a Workflow first.</source>
        <translation>먼저 Workflow를 선택하세요.</translation>
    </message>
    <message>
        <source>Choose the data first.</source>
        <translation>먼저 데이터를 선택하세요.</translation>
    </message>
    <message>
        <source>Compare settings</source>
        <translation>설정 비교</translation>
    </message>
    <message>
        <source>Copy as command</source>
        <translation>명령어로 복사</translation>
    </message>
    <message>
        <source>Create Batch Job</source>
        <translation>배치 작업 만들기</translation>
    </message>
    <message>
        <source>Edit the job</source>
        <translation>작업 편집</translation>
    </message>
    <message>
        <source>Fix what is refused first.</source>
        <translation>먼저 표시된 문제를 해결하세요.</translation>
    </message>
    <message>
        <source>If they are of this very job, it goes on with what is left. Other work is never replaced unless you say so.</source>
        <translation>같은 작업의 결과라면 남은 부분을 이어서 처리합니다. 다른 작업의 결과는 직접 선택하지 않는 한 덮어쓰지 않습니다.</translation>
    </message>
    <message>
        <source>New Batch Job</source>
        <translation>새 배치 작업</translation>
    </message>
    <message>
        <source>None of the files can be read.</source>
        <translation>읽을 수 있는 파일이 없습니다.</translation>
    </message>
    <message>
        <source>Not created: the output folder holds other results</source>
        <translation>작업을 만들지 못했습니다. 출력 폴더에 다른 결과가 있습니다</translation>
    </message>
    <message>
        <source>Replace</source>
        <translation>덮어쓰기</translation>
    </message>
    <message>
        <source>Replace the results in %1?</source>
        <translation>%1의 결과를 덮어쓸까요?</translation>
    </message>
    <message>
        <source>Replace them…</source>
        <translation>덮어쓰기…</translation>
    </message>
    <message>
        <source>Save the changes</source>
        <translation>변경 사항 저장</translation>
    </message>
    <message>
        <source>See and allow its Python code first.</source>
        <translation>먼저 Python 코드를 확인하고 허용하세요.</translation>
    </message>
    <message>
        <source>Stop the sample</source>
        <translation>샘플 중지</translation>
    </message>
    <message>
        <source>The command could not be made</source>
        <translation>명령어를 만들지 못했습니다</translation>
    </message>
    <message>
        <source>The command is copied. In a terminal, it runs this same job.</source>
        <translation>명령어를 복사했습니다. 터미널에서 실행하면 같은 작업이 시작됩니다.</translation>
    </message>
    <message>
        <source>The data is still being read.</source>
        <translation>아직 데이터를 읽고 있습니다.</translation>
    </message>
    <message>
        <source>The form says what it takes.</source>
        <translation>입력할 수 있는 값은 해당 항목의 안내를 참고하세요.</translation>
    </message>
    <message>
        <source>The job is being created.</source>
        <translation>작업을 만들고 있습니다.</translation>
    </message>
    <message>
        <source>The job was not changed</source>
        <translation>작업이 변경되지 않았습니다</translation>
    </message>
    <message>
        <source>The job was not created</source>
        <translation>작업을 만들지 못했습니다</translation>
    </message>
    <message>
        <source>The output folder holds results already</source>
        <translation>출력 폴더에 이미 결과가 있습니다</translation>
    </message>
    <message>
        <source>The sample failed</source>
        <translation>샘플을 실행하지 못했습니다</translation>
    </message>
    <message>
        <source>They are deleted, and the new job starts. Your own files there stay.</source>
        <translation>기존 결과를 삭제하고 새 작업을 시작합니다. 폴더에 있는 사용자의 파일은 그대로 남습니다.</translation>
    </message>
    <message>
        <source>Try on a small sample</source>
        <translation>작은 샘플로 시험</translation>
    </message>
    <message>
        <source>Use a new folder</source>
        <translation>새 폴더 사용</translation>
    </message>
    <message>
        <source>“%1” has no valid value</source>
        <translation>“%1” 값이 올바르지 않습니다</translation>
    </message>
</context>
<context>
    <name>framemill::ui::Notice</name>
    <message>
        <source>Copy details</source>
        <translation>세부 정보 복사</translation>
    </message>
    <message>
        <source>Dismiss</source>
        <translation>닫기</translation>
    </message>
</context>
<context>
    <name>framemill::ui::ObjectFeed</name>
    <message>
        <source>These objects are no longer among the job&apos;s.</source>
        <translation>이 객체들은 더 이상 작업 결과에 없습니다.</translation>
    </message>
</context>
<context>
    <name>framemill::ui::ObjectFilterBar</name>
    <message>
        <source>All classes</source>
        <translation>모든 클래스</translation>
    </message>
    <message>
        <source>All folders</source>
        <translation>모든 폴더</translation>
    </message>
    <message>
        <source>Class</source>
        <translation>클래스</translation>
    </message>
    <message>
        <source>Clear filters</source>
        <translation>필터 지우기</translation>
    </message>
    <message>
        <source>Confidence from</source>
        <translation>최저 신뢰도</translation>
    </message>
    <message>
        <source>Confidence up to</source>
        <translation>최고 신뢰도</translation>
    </message>
    <message>
        <source>File name contains</source>
        <translation>파일 이름에 포함</translation>
    </message>
    <message>
        <source>Folder</source>
        <translation>폴더</translation>
    </message>
    <message>
        <source>From</source>
        <translation>시작</translation>
    </message>
    <message>
        <source>More filters</source>
        <translation>필터 더 보기</translation>
    </message>
    <message>
        <source>Until</source>
        <translation>끝</translation>
    </message>
    <message>
        <source>“%1” is not a time, and is left out. Write 2024-05-01 or 2024-05-01 08:30.</source>
        <translation>“%1” 값은 시각이 아니어서 적용하지 않았습니다. 2024-05-01 또는 2024-05-01 08:30 형식으로 입력하세요.</translation>
    </message>
</context>
<context>
    <name>framemill::ui::ObjectWords</name>
    <message>
        <source>%1 h</source>
        <translation>%1시간</translation>
    </message>
    <message>
        <source>%1 min</source>
        <translation>%1분</translation>
    </message>
    <message>
        <source>%1 of %2 checked</source>
        <translation>%2개 중 %1개 확인</translation>
    </message>
    <message>
        <source>%1 of what the model found is right (%2 to %3).</source>
        <translation>모델이 찾은 것 중 맞는 비율은 %1입니다(%2~%3).</translation>
    </message>
    <message>
        <source>%1 s</source>
        <translation>%1초</translation>
    </message>
    <message>
        <source>%1, at least</source>
        <translation>%1 (최소)</translation>
    </message>
    <message>
        <source>%1, at most</source>
        <translation>%1 (최대)</translation>
    </message>
    <message>
        <source>%1, uncertain</source>
        <translation>%1 (불확실)</translation>
    </message>
    <message numerus="yes">
        <source>%Ln correction(s) of files that have changed or have no results went unused.</source>
        <translation>
            <numerusform>바뀌었거나 결과가 없는 파일의 수정 %Ln건은 적용하지 않았습니다.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln damaged result(s) could not be counted.</source>
        <translation>
            <numerusform>손상된 결과 %Ln개는 집계하지 못했습니다.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln day(s)</source>
        <translation>
            <numerusform>%Ln일</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln file(s) could not be read, so times and positions are missing.</source>
        <translation>
            <numerusform>파일 %Ln개를 읽을 수 없어 시각과 위치가 빠져 있습니다.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln file(s) could not be seen properly, being cut off, blank or skipped, so more may be there.</source>
        <translation>
            <numerusform>파일 %Ln개는 잘렸거나 화면이 검거나 희거나 건너뛰어 제대로 보지 못했으므로 객체가 더 있을 수 있습니다.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln line(s) or zone(s) cannot be counted in full, since the job kept only the objects inside its own zone. Run it again with the tracker&apos;s detections as the output all_tracks, as the template Time in a zone has them.</source>
        <translation>
            <numerusform>작업이 자체 구역 안의 객체만 남겼기 때문에 선 또는 구역 %Ln개는 모두 셀 수 없습니다. “구역 체류 시간” 템플릿처럼 트래커의 탐지 결과를 all_tracks 출력으로 추가하고 다시 실행하세요.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln object(s) without a position went uncounted, since an area of interest is set.</source>
        <translation>
            <numerusform>관심 영역이 설정되어 있어 위치가 없는 객체 %Ln개는 집계하지 않았습니다.</numerusform>
        </translation>
    </message>
    <message>
        <source>Check a random sample of pictures to learn what it missed.</source>
        <translation>놓친 것을 알려면 사진의 무작위 샘플을 확인하세요.</translation>
    </message>
    <message>
        <source>Check a random sample to learn how far the count can be trusted.</source>
        <translation>집계를 얼마나 믿을 수 있는지 알려면 무작위 샘플을 확인하세요.</translation>
    </message>
    <message>
        <source>Class</source>
        <translation>클래스</translation>
    </message>
    <message>
        <source>Crossings</source>
        <translation>통과 횟수</translation>
    </message>
    <message>
        <source>Day</source>
        <translation>날짜</translation>
    </message>
    <message>
        <source>Entries</source>
        <translation>진입 횟수</translation>
    </message>
    <message>
        <source>Events</source>
        <translation>이벤트</translation>
    </message>
    <message>
        <source>Folder</source>
        <translation>폴더</translation>
    </message>
    <message numerus="yes">
        <source>In %Ln file(s) with the same contents as another, objects count again: %1. To count them once, remove the copies and restart the job with all files, which keeps your corrections.</source>
        <translation>
            <numerusform>다른 파일과 내용이 같은 파일 %Ln개의 객체가 중복 집계됩니다: %1. 한 번만 세려면 사본을 지우고 모든 파일을 대상으로 작업을 다시 시작하세요. 수정한 내용은 유지됩니다.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>In %Ln video(s) no track is in two frames, so none crosses a line. Add the tracker&apos;s detections to the Workflow&apos;s outputs.</source>
        <translation>
            <numerusform>동영상 %Ln개에는 두 프레임 이상 이어지는 궤적이 없어 선을 통과한 객체가 없습니다. 추적기의 탐지 결과를 Workflow 출력에 추가하세요.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>In %Ln video(s) nothing is tracked, so only the most that one frame shows is counted. To count each object that passes, use a Workflow with a tracker.</source>
        <translation>
            <numerusform>동영상 %Ln개에는 추적된 객체가 없어 한 프레임에 보이는 최대 수만 집계합니다. 지나가는 객체를 모두 세려면 추적기가 있는 Workflow를 사용하세요.</numerusform>
        </translation>
    </message>
    <message>
        <source>Individuals</source>
        <translation>개체</translation>
    </message>
    <message>
        <source>Line</source>
        <translation>선</translation>
    </message>
    <message>
        <source>Movement</source>
        <translation>이동 경로</translation>
    </message>
    <message>
        <source>No date</source>
        <translation>날짜 없음</translation>
    </message>
    <message>
        <source>No time</source>
        <translation>시각 없음</translation>
    </message>
    <message>
        <source>Objects</source>
        <translation>객체</translation>
    </message>
    <message>
        <source>That counts an object again in each picture that shows it.</source>
        <translation>이 수는 같은 객체를 그것이 찍힌 사진마다 다시 센 것입니다.</translation>
    </message>
    <message numerus="yes">
        <source>The job had %Ln failure(s). What failed is not counted.</source>
        <translation>
            <numerusform>작업에서 %Ln건이 실패했습니다. 실패한 것은 집계하지 않습니다.</numerusform>
        </translation>
    </message>
    <message>
        <source>The job has files left. This is what it has done so far.</source>
        <translation>작업에 남은 파일이 있습니다. 지금까지 처리한 결과입니다.</translation>
    </message>
    <message numerus="yes">
        <source>The times of %Ln video(s) are shown as stored, and may be local time or UTC. Check one, and set the camera&apos;s clock if it is off.</source>
        <translation>
            <numerusform>동영상 %Ln개의 시각은 저장된 그대로 표시하며, 현지 시각일 수도 있고 UTC일 수도 있습니다. 하나를 확인해 보고 맞지 않으면 카메라 시계를 설정하세요.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>The times of %Ln video(s) are stored in UTC, and are shown in this computer&apos;s time zone. If the camera stood in another, set its clock.</source>
        <translation>
            <numerusform>동영상 %Ln개의 시각은 UTC로 저장되어 있어 이 컴퓨터의 시간대로 표시합니다. 카메라가 다른 시간대에 있었다면 카메라 시계를 설정하세요.</numerusform>
        </translation>
    </message>
    <message>
        <source>There are about %1 objects (%2 to %3, with 95% confidence).</source>
        <translation>실제 객체는 약 %1개입니다(95% 신뢰구간 %2~%3).</translation>
    </message>
    <message>
        <source>Time</source>
        <translation>시각</translation>
    </message>
    <message>
        <source>Top folder</source>
        <translation>최상위 폴더</translation>
    </message>
    <message>
        <source>Total only</source>
        <translation>합계만</translation>
    </message>
    <message>
        <source>Zone</source>
        <translation>구역</translation>
    </message>
</context>
<context>
    <name>framemill::ui::ObstacleNotice</name>
    <message>
        <source>%1 could not be downloaded</source>
        <translation>%1 다운로드에 실패했습니다</translation>
    </message>
    <message>
        <source>Allow the network</source>
        <translation>네트워크 허용</translation>
    </message>
    <message numerus="yes">
        <source>And %Ln more problem(s).</source>
        <translation>
            <numerusform>이 밖에 문제가 %Ln개 더 있습니다.</numerusform>
        </translation>
    </message>
    <message>
        <source>Choose a model</source>
        <translation>모델 선택</translation>
    </message>
    <message>
        <source>Download</source>
        <translation>다운로드</translation>
    </message>
    <message>
        <source>Download %1</source>
        <translation>다운로드(%1)</translation>
    </message>
    <message>
        <source>Download it once, or locate an ONNX file to use in its place.</source>
        <translation>한 번만 다운로드하면 됩니다. 대신 사용할 ONNX 파일의 위치를 지정해도 됩니다.</translation>
    </message>
    <message>
        <source>Download it once. It is then converted, which needs Python 3 and takes about a minute.</source>
        <translation>한 번만 다운로드하면 됩니다. 이어서 변환하며, Python 3이 필요하고 1분쯤 걸립니다.</translation>
    </message>
    <message>
        <source>Downloading %1</source>
        <translation>%1 다운로드 중</translation>
    </message>
    <message>
        <source>Licence: %1. Publisher: %2</source>
        <translation>라이선스: %1, 게시자: %2</translation>
    </message>
    <message>
        <source>Locate %1</source>
        <translation>%1 위치 지정</translation>
    </message>
    <message>
        <source>Locate…</source>
        <translation>위치 지정…</translation>
    </message>
    <message>
        <source>None of it runs until you have seen it and allowed it.</source>
        <translation>확인하고 허용하기 전에는 실행되지 않습니다.</translation>
    </message>
    <message>
        <source>ONNX models (*.onnx)</source>
        <translation>ONNX 모델 (*.onnx)</translation>
    </message>
    <message>
        <source>Retry</source>
        <translation>재시도</translation>
    </message>
    <message>
        <source>See the code…</source>
        <translation>코드 보기…</translation>
    </message>
    <message>
        <source>Show Workflow</source>
        <translation>Workflow 보기</translation>
    </message>
    <message>
        <source>Show step</source>
        <translation>스텝 보기</translation>
    </message>
    <message>
        <source>Step “%1” needs it. Locate its ONNX file, or add it on the Models page.</source>
        <translation>“%1” 스텝에 필요한 모델입니다. ONNX 파일의 위치를 지정하거나 모델 페이지에서 추가하세요.</translation>
    </message>
    <message>
        <source>Step “%1” would never find it. Choose from the model&apos;s classes.</source>
        <translation>“%1” 스텝은 이 클래스를 찾을 수 없습니다. 모델의 클래스 중에서 선택하세요.</translation>
    </message>
    <message>
        <source>Step “%1” would never find it. The nearest names: %2</source>
        <translation>“%1” 스텝은 이 클래스를 찾을 수 없습니다. 가장 비슷한 이름: %2</translation>
    </message>
    <message>
        <source>Stop</source>
        <translation>중지</translation>
    </message>
    <message>
        <source>The Workflow cannot be read</source>
        <translation>Workflow를 읽을 수 없습니다</translation>
    </message>
    <message>
        <source>The Workflow is refused</source>
        <translation>실행할 수 없는 Workflow입니다</translation>
    </message>
    <message>
        <source>The data cannot be used</source>
        <translation>사용할 수 없는 데이터입니다</translation>
    </message>
    <message>
        <source>The job cannot run like this</source>
        <translation>이 설정으로는 작업을 실행할 수 없습니다</translation>
    </message>
    <message>
        <source>The model %1 is not on this computer</source>
        <translation>이 컴퓨터에 %1 모델이 없습니다</translation>
    </message>
    <message>
        <source>The model has no class “%1”</source>
        <translation>모델에 “%1” 클래스가 없습니다</translation>
    </message>
    <message>
        <source>This Workflow has Python code of its own</source>
        <translation>이 Workflow에는 자체 Python 코드가 있습니다</translation>
    </message>
    <message>
        <source>This Workflow uses the network</source>
        <translation>이 Workflow는 네트워크를 사용합니다</translation>
    </message>
    <message>
        <source>Use one that you have, or download %1.</source>
        <translation>가지고 있는 모델을 사용하거나 %1 모델을 다운로드하세요.</translation>
    </message>
    <message>
        <source>Use “%1”</source>
        <translation>“%1” 사용</translation>
    </message>
    <message>
        <source>none stated</source>
        <translation>명시 없음</translation>
    </message>
</context>
<context>
    <name>framemill::ui::Page</name>
    <message>
        <source>Back</source>
        <translation>뒤로</translation>
    </message>
</context>
<context>
    <name>framemill::ui::ParameterForm</name>
    <message>
        <source>All classes</source>
        <translation>모든 클래스</translation>
    </message>
    <message>
        <source>Choose from the model&apos;s classes</source>
        <translation>모델의 클래스에서 선택</translation>
    </message>
    <message>
        <source>Model</source>
        <translation>모델</translation>
    </message>
    <message>
        <source>Own copy</source>
        <translation>전용 사본</translation>
    </message>
    <message>
        <source>This job has a changed copy of the Workflow. The original stays as it is.</source>
        <translation>이 작업은 수정된 Workflow 사본을 사용합니다. 원본은 바뀌지 않습니다.</translation>
    </message>
    <message>
        <source>Undo the changes</source>
        <translation>변경 사항 되돌리기</translation>
    </message>
</context>
<context>
    <name>framemill::ui::PredictionPanel</name>
    <message>
        <source>%1 × %2 px, centred at %3, %4</source>
        <translation>%1 × %2 px, 중심 %3, %4</translation>
    </message>
    <message>
        <source>Double-click one, or press Enter, to zoom to it.</source>
        <translation>항목을 더블 클릭하거나 Enter를 누르면 확대합니다.</translation>
    </message>
    <message>
        <source>In the zone for %1</source>
        <translation>구역 체류 %1</translation>
    </message>
    <message>
        <source>Nothing here passes the filters.</source>
        <translation>필터에 맞는 항목이 없습니다.</translation>
    </message>
    <message>
        <source>Outputs that are numbers</source>
        <translation>숫자 출력</translation>
    </message>
    <message>
        <source>What was found</source>
        <translation>찾은 항목</translation>
    </message>
</context>
<context>
    <name>framemill::ui::PreviewPanel</name>
    <message>
        <source>Drop a folder of images or videos here to see what the job will cost.</source>
        <translation>이미지 또는 동영상 폴더를 여기에 끌어다 놓으면 작업에 드는 시간과 메모리를 확인할 수 있습니다.</translation>
    </message>
    <message>
        <source>Frame of the video</source>
        <translation>동영상 프레임</translation>
    </message>
    <message>
        <source>Next file</source>
        <translation>다음 파일</translation>
    </message>
    <message>
        <source>None of the files can be read.</source>
        <translation>읽을 수 있는 파일이 없습니다.</translation>
    </message>
    <message>
        <source>Overlaps are shaded. Point at a slice, or press S, to see it as the model does.</source>
        <translation>음영은 겹치는 부분입니다. 슬라이스를 가리키거나 S 키를 누르면 모델에 입력되는 모습을 볼 수 있습니다.</translation>
    </message>
    <message>
        <source>Point at the picture, or press S, to see it as the model does.</source>
        <translation>이미지를 가리키거나 S 키를 누르면 모델에 입력되는 모습을 볼 수 있습니다.</translation>
    </message>
    <message>
        <source>Preview</source>
        <translation>미리 보기</translation>
    </message>
    <message>
        <source>Preview of %1</source>
        <translation>%1 미리 보기</translation>
    </message>
    <message>
        <source>Previous file</source>
        <translation>이전 파일</translation>
    </message>
    <message>
        <source>Reading the data…</source>
        <translation>데이터를 읽는 중…</translation>
    </message>
    <message>
        <source>Running a small sample…</source>
        <translation>작은 샘플 실행 중…</translation>
    </message>
    <message numerus="yes">
        <source>The sample found %Ln object(s) here.</source>
        <translation>
            <numerusform>샘플 실행으로 여기서 객체 %Ln개를 찾았습니다.</numerusform>
        </translation>
    </message>
    <message>
        <source>There is no other file.</source>
        <translation>다른 파일이 없습니다.</translation>
    </message>
    <message>
        <source>file %L1 of %L2</source>
        <translation>파일 %L1/%L2</translation>
    </message>
    <message>
        <source>frame %L1</source>
        <translation>프레임 %L1</translation>
    </message>
    <message>
        <source>sample %1 of %2</source>
        <translation>샘플 %1/%2</translation>
    </message>
    <message>
        <source>stretched from %L1 to %L2</source>
        <translation>값 범위 %L1~%L2 스트레치</translation>
    </message>
</context>
<context>
    <name>framemill::ui::PreviewView</name>
    <message>
        <source>As the model sees it: %1</source>
        <translation>모델에 입력되는 모습: %1</translation>
    </message>
    <message>
        <source>Slice %L1 of %L2</source>
        <translation>슬라이스 %L1/%L2</translation>
    </message>
    <message>
        <source>The whole picture</source>
        <translation>전체 이미지</translation>
    </message>
</context>
<context>
    <name>framemill::ui::RestartForm</name>
    <message>
        <source>All files (%1)</source>
        <translation>모든 파일(%1개)</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>취소</translation>
    </message>
    <message>
        <source>Restart</source>
        <translation>다시 시작</translation>
    </message>
    <message>
        <source>What is left (%1)</source>
        <translation>남은 파일(%1개)</translation>
    </message>
</context>
<context>
    <name>framemill::ui::ResultsPage</name>
    <message>
        <source>%1 holds none. If the folder was moved, locate it; if it is on a drive that is not connected, connect that and try again.</source>
        <translation>%1에 결과가 없습니다. 폴더를 옮겼다면 위치를 지정하고, 드라이브가 분리되어 있다면 연결한 뒤 다시 시도하세요.</translation>
    </message>
    <message numerus="yes">
        <source>%1 of %Ln file(s)</source>
        <translation>
            <numerusform>파일 %Ln개 중 %1개</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln detection(s)</source>
        <translation>
            <numerusform>탐지 %Ln개</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln failure(s)</source>
        <translation>
            <numerusform>실패 %Ln개</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln file(s)</source>
        <translation>
            <numerusform>파일 %Ln개</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln line(s) of the results cannot be read</source>
        <translation>
            <numerusform>결과 중 %Ln줄을 읽을 수 없습니다</numerusform>
        </translation>
    </message>
    <message>
        <source>An export is not finished yet</source>
        <translation>내보내기가 아직 끝나지 않았습니다</translation>
    </message>
    <message>
        <source>Another export is running.</source>
        <translation>다른 내보내기가 진행 중입니다.</translation>
    </message>
    <message>
        <source>By name</source>
        <translation>이름순</translation>
    </message>
    <message>
        <source>Counting… %1</source>
        <translation>집계 중… %1</translation>
    </message>
    <message>
        <source>Export…</source>
        <translation>내보내기…</translation>
    </message>
    <message>
        <source>Fewest found first</source>
        <translation>탐지 적은 순</translation>
    </message>
    <message>
        <source>Filters</source>
        <translation>필터</translation>
    </message>
    <message>
        <source>Found</source>
        <translation>탐지 결과</translation>
    </message>
    <message>
        <source>If it is stopped, nothing of it is kept.</source>
        <translation>중지하면 내보내던 내용은 남지 않습니다.</translation>
    </message>
    <message>
        <source>JSON</source>
        <translation>JSON</translation>
    </message>
    <message>
        <source>Least confident first</source>
        <translation>신뢰도 낮은 순</translation>
    </message>
    <message>
        <source>Locate…</source>
        <translation>위치 지정…</translation>
    </message>
    <message>
        <source>Most confident first</source>
        <translation>신뢰도 높은 순</translation>
    </message>
    <message>
        <source>Most found first</source>
        <translation>탐지 많은 순</translation>
    </message>
    <message>
        <source>No results match.</source>
        <translation>조건에 맞는 결과가 없습니다.</translation>
    </message>
    <message>
        <source>Reading the results…</source>
        <translation>결과를 읽는 중…</translation>
    </message>
    <message>
        <source>Results</source>
        <translation>결과</translation>
    </message>
    <message>
        <source>Results appear here as the job makes them.</source>
        <translation>결과가 나오는 대로 여기에 표시됩니다.</translation>
    </message>
    <message>
        <source>Side panel</source>
        <translation>사이드 패널</translation>
    </message>
    <message>
        <source>Some of the job&apos;s files are no longer there</source>
        <translation>작업의 일부 파일을 찾을 수 없습니다</translation>
    </message>
    <message>
        <source>Sort</source>
        <translation>정렬</translation>
    </message>
    <message>
        <source>Stop it</source>
        <translation>중지</translation>
    </message>
    <message>
        <source>That change could not be made</source>
        <translation>변경하지 못했습니다</translation>
    </message>
    <message>
        <source>The file was edited or damaged. The other lines are shown.</source>
        <translation>파일이 수정되었거나 손상되었습니다. 나머지 줄은 표시됩니다.</translation>
    </message>
    <message>
        <source>The folder that now holds the job&apos;s files</source>
        <translation>작업의 파일이 현재 있는 폴더 선택</translation>
    </message>
    <message>
        <source>The folder that now holds the job&apos;s results</source>
        <translation>작업의 결과가 현재 있는 폴더 선택</translation>
    </message>
    <message>
        <source>The objects cannot be counted</source>
        <translation>객체를 집계할 수 없습니다</translation>
    </message>
    <message>
        <source>The results are unharmed. To see them on their pictures, locate the folder that now holds the files.</source>
        <translation>결과에는 이상이 없습니다. 이미지와 함께 보려면 파일이 현재 있는 폴더를 지정하세요.</translation>
    </message>
    <message>
        <source>The results cannot be read</source>
        <translation>결과를 읽을 수 없습니다</translation>
    </message>
    <message>
        <source>The results were not found</source>
        <translation>결과를 찾을 수 없습니다</translation>
    </message>
    <message>
        <source>There are no results to export.</source>
        <translation>내보낼 결과가 없습니다.</translation>
    </message>
    <message>
        <source>There is nothing to show.</source>
        <translation>표시할 내용이 없습니다.</translation>
    </message>
    <message>
        <source>This job has made no results.</source>
        <translation>이 작업에는 결과가 없습니다.</translation>
    </message>
    <message>
        <source>This job no longer exists.</source>
        <translation>더 이상 존재하지 않는 작업입니다.</translation>
    </message>
    <message>
        <source>Try again</source>
        <translation>다시 시도</translation>
    </message>
    <message>
        <source>reading the results, %1</source>
        <translation>결과 읽는 중 %1</translation>
    </message>
    <message>
        <source>still running, %1</source>
        <translation>실행 중 %1</translation>
    </message>
    <message>
        <source>stopped at %1</source>
        <translation>%1에서 멈춤</translation>
    </message>
</context>
<context>
    <name>framemill::ui::ReviewModel</name>
    <message>
        <source>added</source>
        <translation>추가됨</translation>
    </message>
    <message>
        <source>right</source>
        <translation>맞음</translation>
    </message>
    <message>
        <source>unchecked</source>
        <translation>미확인</translation>
    </message>
    <message>
        <source>wrong</source>
        <translation>틀림</translation>
    </message>
</context>
<context>
    <name>framemill::ui::ReviewNotices</name>
    <message>
        <source>A model of yours can take the place of “%1”.</source>
        <translation>“%1” 대신 내 모델을 사용할 수 있습니다.</translation>
    </message>
    <message>
        <source>A step inside an inner Workflow has a problem</source>
        <translation>내부 Workflow의 스텝에 문제가 있습니다</translation>
    </message>
    <message>
        <source>A step is put before it to find the objects: %1. Check its confidence on a few pictures.</source>
        <translation>객체를 찾는 스텝을 앞에 추가합니다: %1. 사진 몇 장으로 신뢰도를 확인하세요.</translation>
    </message>
    <message>
        <source>An inner Workflow asks for another server</source>
        <translation>내부 Workflow가 다른 서버에서 실행하도록 설정되어 있습니다</translation>
    </message>
    <message>
        <source>Get…</source>
        <translation>다운로드…</translation>
    </message>
    <message>
        <source>Go on without this step</source>
        <translation>이 단계 없이 계속</translation>
    </message>
    <message>
        <source>It can run on this computer instead, as a part of this Workflow.</source>
        <translation>대신 이 Workflow의 일부로 이 컴퓨터에서 실행할 수 있습니다.</translation>
    </message>
    <message>
        <source>Locate…</source>
        <translation>위치 지정…</translation>
    </message>
    <message>
        <source>Model missing</source>
        <translation>모델 없음</translation>
    </message>
    <message>
        <source>Nothing else changes.</source>
        <translation>다른 것은 바뀌지 않습니다.</translation>
    </message>
    <message>
        <source>Remove</source>
        <translation>제거</translation>
    </message>
    <message>
        <source>Replace</source>
        <translation>바꾸기</translation>
    </message>
    <message>
        <source>Run it here</source>
        <translation>여기서 실행</translation>
    </message>
    <message>
        <source>Show</source>
        <translation>보기</translation>
    </message>
    <message>
        <source>The model “%1” is not downloaded yet.</source>
        <translation>“%1” 모델을 아직 다운로드하지 않았습니다.</translation>
    </message>
    <message>
        <source>These outputs are removed: %1.</source>
        <translation>제거되는 출력: %1.</translation>
    </message>
    <message>
        <source>These settings are dropped: %1.</source>
        <translation>없어지는 설정: %1.</translation>
    </message>
    <message>
        <source>These steps depend on it, and are removed: %1.</source>
        <translation>이 단계에 의존하여 함께 제거되는 단계: %1.</translation>
    </message>
    <message>
        <source>This block cannot run here</source>
        <translation>이 블록은 여기서 실행할 수 없습니다</translation>
    </message>
    <message>
        <source>Unfold</source>
        <translation>펼치기</translation>
    </message>
    <message>
        <source>Unfolding copies the inner Workflows&apos; steps into this one, where you can change, replace or remove them. Saved Workflows stay as they are.</source>
        <translation>펼치면 내부 Workflow의 스텝이 이 Workflow로 복사되어, 바꾸거나 교체하거나 제거할 수 있습니다. 저장된 Workflow는 그대로 남습니다.</translation>
    </message>
    <message>
        <source>Use “%1” instead</source>
        <translation>대신 “%1” 사용</translation>
    </message>
    <message>
        <source>What it took goes into the results instead, as: %1.</source>
        <translation>이 단계가 받던 데이터는 다음 이름으로 결과에 들어갑니다: %1.</translation>
    </message>
    <message>
        <source>You then need to fill in: %1.</source>
        <translation>그다음 입력할 항목: %1.</translation>
    </message>
    <message>
        <source>“%1” is not on this computer. Locate its .onnx or .pt file.</source>
        <translation>이 컴퓨터에 “%1” 모델이 없습니다. .onnx 또는 .pt 파일의 위치를 지정하세요.</translation>
    </message>
</context>
<context>
    <name>framemill::ui::ReviewView</name>
    <message numerus="yes">
        <source>%Ln item(s)</source>
        <translation>
            <numerusform>%Ln개 항목</numerusform>
        </translation>
    </message>
    <message>
        <source>All that is counted</source>
        <translation>집계된 모든 객체</translation>
    </message>
    <message>
        <source>Empty pictures</source>
        <translation>빈 사진</translation>
    </message>
    <message>
        <source>Events</source>
        <translation>이벤트</translation>
    </message>
    <message>
        <source>Loading…</source>
        <translation>불러오는 중…</translation>
    </message>
    <message>
        <source>Marked right</source>
        <translation>맞음으로 표시한 객체</translation>
    </message>
    <message>
        <source>Marked wrong</source>
        <translation>틀림으로 표시한 객체</translation>
    </message>
    <message>
        <source>Pictures that may not be empty</source>
        <translation>비어 있지 않을 수 있는 사진</translation>
    </message>
    <message>
        <source>Random sample of objects</source>
        <translation>객체의 무작위 샘플</translation>
    </message>
    <message>
        <source>Random sample of pictures</source>
        <translation>사진의 무작위 샘플</translation>
    </message>
    <message>
        <source>There is nothing here to review.</source>
        <translation>검토할 항목이 없습니다.</translation>
    </message>
    <message>
        <source>Unchecked pictures</source>
        <translation>미확인 사진</translation>
    </message>
    <message>
        <source>Unchecked, least sure first</source>
        <translation>미확인, 신뢰도 낮은 순</translation>
    </message>
    <message>
        <source>What to review</source>
        <translation>검토 대상</translation>
    </message>
</context>
<context>
    <name>framemill::ui::RoadForm</name>
    <message>
        <source>%1 to %2</source>
        <translation>%1–%2 거리</translation>
    </message>
    <message>
        <source>Click four points around a flat stretch of road, and give the distances between them.</source>
        <translation>평평한 도로 구간을 둘러싼 네 점을 클릭하고 점 사이의 거리를 입력하세요.</translation>
    </message>
    <message>
        <source>Line</source>
        <translation>선</translation>
    </message>
    <message>
        <source>Lines and zones</source>
        <translation>선과 구역</translation>
    </message>
    <message>
        <source>Mark points</source>
        <translation>점 찍기</translation>
    </message>
    <message>
        <source>Name of the line</source>
        <translation>선 이름</translation>
    </message>
    <message>
        <source>Name of the zone</source>
        <translation>구역 이름</translation>
    </message>
    <message>
        <source>Remove</source>
        <translation>제거</translation>
    </message>
    <message>
        <source>Speeds</source>
        <translation>속도</translation>
    </message>
    <message>
        <source>The arrow&apos;s direction</source>
        <translation>화살표 방향</translation>
    </message>
    <message>
        <source>The other direction</source>
        <translation>반대 방향</translation>
    </message>
    <message>
        <source>They form a rectangle</source>
        <translation>네 점이 직사각형을 이룸</translation>
    </message>
    <message>
        <source>Zone</source>
        <translation>구역</translation>
    </message>
</context>
<context>
    <name>framemill::ui::RowPanel</name>
    <message>
        <source>Copy the row</source>
        <translation>행 복사</translation>
    </message>
    <message>
        <source>Copy the row to get all of it.</source>
        <translation>전체 내용을 보려면 행을 복사하세요.</translation>
    </message>
    <message>
        <source>The row as JSON</source>
        <translation>행의 JSON</translation>
    </message>
</context>
<context>
    <name>framemill::ui::RunForm</name>
    <message numerus="yes">
        <source>%Ln core(s)</source>
        <translation>
            <numerusform>코어 %Ln개</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln core(s). No usable GPU was found.</source>
        <translation>
            <numerusform>코어 %Ln개. 사용할 수 있는 GPU가 없습니다.</numerusform>
        </translation>
    </message>
    <message>
        <source>About %1 of results</source>
        <translation>결과 크기 약 %1</translation>
    </message>
    <message>
        <source>Advanced options</source>
        <translation>고급 옵션</translation>
    </message>
    <message numerus="yes">
        <source>Auto chooses %Ln worker(s).</source>
        <translation>
            <numerusform>자동 설정 시 worker %Ln개를 사용합니다.</numerusform>
        </translation>
    </message>
    <message>
        <source>Choose the output folder…</source>
        <translation>출력 폴더 선택…</translation>
    </message>
    <message>
        <source>Every node must see the data and the output. The forecast is for this computer alone.</source>
        <translation>모든 노드에서 데이터와 출력 폴더에 접근할 수 있어야 합니다. 예상치는 이 컴퓨터 한 대 기준입니다.</translation>
    </message>
    <message numerus="yes">
        <source>Keeps %1 of %Ln frame(s).</source>
        <translation>
            <numerusform>%Ln프레임 중 %1프레임을 사용합니다.</numerusform>
        </translation>
    </message>
    <message>
        <source>Looking for a GPU…</source>
        <translation>GPU를 찾는 중…</translation>
    </message>
    <message>
        <source>No output of this Workflow holds an image.</source>
        <translation>이 Workflow에는 이미지 출력이 없습니다.</translation>
    </message>
    <message>
        <source>On the cluster&apos;s GPUs, if it has any.</source>
        <translation>클러스터에 GPU가 있으면 GPU를 사용합니다.</translation>
    </message>
    <message>
        <source>Output</source>
        <translation>출력</translation>
    </message>
    <message>
        <source>Output folder</source>
        <translation>출력 폴더</translation>
    </message>
    <message>
        <source>Suggested: %1.</source>
        <translation>권장값은 %1입니다.</translation>
    </message>
    <message>
        <source>The data holds no video.</source>
        <translation>데이터에 동영상이 없습니다.</translation>
    </message>
</context>
<context>
    <name>framemill::ui::SettingsPage</name>
    <message>
        <source>A job looks for its models in these folders first, then in the library.</source>
        <translation>작업은 이 폴더에서 먼저 모델을 찾고, 없으면 라이브러리에서 찾습니다.</translation>
    </message>
    <message>
        <source>Add folder…</source>
        <translation>폴더 추가…</translation>
    </message>
    <message>
        <source>Appearance</source>
        <translation>테마</translation>
    </message>
    <message>
        <source>Ask</source>
        <translation>매번 묻기</translation>
    </message>
    <message>
        <source>Change…</source>
        <translation>변경…</translation>
    </message>
    <message>
        <source>Choose a folder of ONNX models</source>
        <translation>ONNX 모델 폴더 선택</translation>
    </message>
    <message>
        <source>Dark</source>
        <translation>어둡게</translation>
    </message>
    <message>
        <source>Folders</source>
        <translation>폴더</translation>
    </message>
    <message>
        <source>Framemill %1 is free software under the Apache License 2.0. It is not affiliated with Roboflow.</source>
        <translation>Framemill %1 버전은 Apache License 2.0을 따르는 자유 소프트웨어이며, Roboflow와 제휴 관계가 없습니다.</translation>
    </message>
    <message>
        <source>Job records, saved Workflows and models</source>
        <translation>작업 기록, 저장된 Workflow와 모델</translation>
    </message>
    <message>
        <source>Keep them running</source>
        <translation>계속 실행</translation>
    </message>
    <message>
        <source>Language</source>
        <translation>언어</translation>
    </message>
    <message>
        <source>Light</source>
        <translation>밝게</translation>
    </message>
    <message>
        <source>Model folders</source>
        <translation>모델 폴더</translation>
    </message>
    <message>
        <source>Open</source>
        <translation>열기</translation>
    </message>
    <message>
        <source>Pause them</source>
        <translation>일시 정지</translation>
    </message>
    <message>
        <source>Remove</source>
        <translation>제거</translation>
    </message>
    <message>
        <source>Results of new jobs</source>
        <translation>새 작업의 결과</translation>
    </message>
    <message>
        <source>Settings</source>
        <translation>설정</translation>
    </message>
    <message>
        <source>System</source>
        <translation>시스템</translation>
    </message>
    <message>
        <source>System follows the desktop&apos;s light or dark theme.</source>
        <translation>시스템을 선택하면 데스크톱의 밝은 테마 또는 어두운 테마를 따릅니다.</translation>
    </message>
    <message>
        <source>The command line, logs, and CSV and JSON files stay in English.</source>
        <translation>명령줄, 로그, CSV와 JSON 파일은 영어로 유지됩니다.</translation>
    </message>
    <message>
        <source>The settings could not be saved</source>
        <translation>설정을 저장하지 못했습니다</translation>
    </message>
    <message>
        <source>They hold until the window closes. Check that %1 can be written to.</source>
        <translation>설정은 창을 닫을 때까지만 유지됩니다. %1에 쓰기 권한이 있는지 확인하세요.</translation>
    </message>
    <message>
        <source>What becomes of jobs that are running or queued.</source>
        <translation>실행 중이거나 대기 중인 작업을 어떻게 할지 정합니다.</translation>
    </message>
    <message>
        <source>When the window closes</source>
        <translation>창을 닫을 때</translation>
    </message>
    <message>
        <source>Where should results go?</source>
        <translation>결과를 저장할 폴더 선택</translation>
    </message>
    <message>
        <source>Window</source>
        <translation>창</translation>
    </message>
</context>
<context>
    <name>framemill::ui::ShapeEditor</name>
    <message>
        <source>Click each corner, and double-click the last.</source>
        <translation>꼭짓점을 차례로 클릭하고 마지막은 더블 클릭하세요.</translation>
    </message>
    <message>
        <source>Click the corners, one after the other.</source>
        <translation>꼭짓점을 차례로 클릭하세요.</translation>
    </message>
    <message>
        <source>Corner %1 of “%2”: the arrows move it, finely with Ctrl.</source>
        <translation>“%2”의 %1번 꼭짓점: 방향키로 옮기고, Ctrl을 함께 누르면 미세 조정합니다.</translation>
    </message>
    <message>
        <source>Drag a corner or an edge to move it. Space selects a corner for the arrows.</source>
        <translation>꼭짓점이나 변을 드래그해 옮기세요. Space로 꼭짓점을 선택하면 방향키로 옮길 수 있습니다.</translation>
    </message>
    <message>
        <source>Drag from one end to the other.</source>
        <translation>한쪽 끝에서 반대쪽 끝까지 드래그하세요.</translation>
    </message>
    <message>
        <source>Insert adds one, Delete removes it.</source>
        <translation>Insert로 추가하고 Delete로 제거합니다.</translation>
    </message>
    <message>
        <source>Or move with the arrows, place with Space and finish with Enter. Esc cancels.</source>
        <translation>방향키로 이동해 Space로 찍고 Enter로 마칠 수도 있습니다. 취소하려면 Esc를 누르세요.</translation>
    </message>
    <message>
        <source>in</source>
        <translation>진입</translation>
    </message>
</context>
<context>
    <name>framemill::ui::ShapeForm</name>
    <message>
        <source>Add it and draw it</source>
        <translation>추가하고 그리기</translation>
    </message>
    <message>
        <source>Another line</source>
        <translation>선 추가</translation>
    </message>
    <message>
        <source>Another zone</source>
        <translation>구역 추가</translation>
    </message>
    <message>
        <source>Choose the data first: you draw on its pictures.</source>
        <translation>먼저 데이터를 선택하세요. 그 이미지 위에 그리게 됩니다.</translation>
    </message>
    <message>
        <source>Draw the crop</source>
        <translation>크롭 그리기</translation>
    </message>
    <message>
        <source>Draw the line</source>
        <translation>선 그리기</translation>
    </message>
    <message>
        <source>Draw the path</source>
        <translation>경로 그리기</translation>
    </message>
    <message>
        <source>Draw the zone</source>
        <translation>구역 그리기</translation>
    </message>
    <message>
        <source>It cannot be drawn</source>
        <translation>그릴 수 없습니다</translation>
    </message>
    <message>
        <source>It has no fixed place in the picture: %1</source>
        <translation>이미지에서 위치가 고정되어 있지 않습니다: %1</translation>
    </message>
    <message>
        <source>It is not drawn yet.</source>
        <translation>아직 그리지 않았습니다.</translation>
    </message>
    <message>
        <source>It reaches beyond this picture. Draw it anew.</source>
        <translation>이미지 범위를 벗어납니다. 다시 그리세요.</translation>
    </message>
    <message>
        <source>Its name</source>
        <translation>이름</translation>
    </message>
    <message>
        <source>Name it with Latin letters, digits, _ and -.</source>
        <translation>이름에는 영문자, 숫자, _, -만 사용할 수 있습니다.</translation>
    </message>
    <message>
        <source>Remove</source>
        <translation>제거</translation>
    </message>
    <message>
        <source>Swap in and out</source>
        <translation>진입/진출 바꾸기</translation>
    </message>
    <message>
        <source>That name is taken. Choose another.</source>
        <translation>이미 사용 중인 이름입니다. 다른 이름을 입력하세요.</translation>
    </message>
</context>
<context>
    <name>framemill::ui::SliceForm</name>
    <message>
        <source> px</source>
        <translation> px</translation>
    </message>
    <message>
        <source>%</source>
        <translation>%</translation>
    </message>
    <message>
        <source>Overlap</source>
        <translation>겹침</translation>
    </message>
    <message>
        <source>Overlap across</source>
        <translation>가로 겹침</translation>
    </message>
    <message>
        <source>Overlap down</source>
        <translation>세로 겹침</translation>
    </message>
    <message>
        <source>Slice</source>
        <translation>슬라이스</translation>
    </message>
    <message>
        <source>Slice height</source>
        <translation>슬라이스 높이</translation>
    </message>
    <message>
        <source>Slice width</source>
        <translation>슬라이스 너비</translation>
    </message>
    <message>
        <source>This is worked out while the job runs.</source>
        <translation>작업 실행 중에 계산되는 값입니다.</translation>
    </message>
</context>
<context>
    <name>framemill::ui::SourceForm</name>
    <message>
        <source>%1 at %L2 FPS</source>
        <translation>%1, %L2 FPS</translation>
    </message>
    <message numerus="yes">
        <source>%Ln image(s)</source>
        <translation>
            <numerusform>이미지 %Ln장</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln other file(s) skipped</source>
        <translation>
            <numerusform>기타 파일 %Ln개 건너뜀</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln unreadable</source>
        <translation>
            <numerusform>%Ln개 읽을 수 없음</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln video(s)</source>
        <translation>
            <numerusform>동영상 %Ln개</numerusform>
        </translation>
    </message>
    <message>
        <source>All files (*)</source>
        <translation>모든 파일 (*)</translation>
    </message>
    <message>
        <source>Batch %1</source>
        <translation>배치 %1</translation>
    </message>
    <message>
        <source>Batch of Data Staging</source>
        <translation>Data Staging의 배치</translation>
    </message>
    <message>
        <source>Choose a Workflow first.</source>
        <translation>먼저 Workflow를 선택하세요.</translation>
    </message>
    <message>
        <source>Choose a file or a batch</source>
        <translation>파일 또는 배치 선택</translation>
    </message>
    <message>
        <source>Choose a folder…</source>
        <translation>폴더 선택…</translation>
    </message>
    <message>
        <source>Choose one image or video…</source>
        <translation>이미지 또는 동영상 하나 선택…</translation>
    </message>
    <message>
        <source>Data</source>
        <translation>데이터</translation>
    </message>
    <message>
        <source>Folder of images or videos</source>
        <translation>이미지 또는 동영상 폴더</translation>
    </message>
    <message>
        <source>Folder or file</source>
        <translation>폴더 또는 파일</translation>
    </message>
    <message>
        <source>Go back to it</source>
        <translation>되돌아가기</translation>
    </message>
    <message>
        <source>Image or video</source>
        <translation>이미지 또는 동영상</translation>
    </message>
    <message>
        <source>Left behind</source>
        <translation>이전 Workflow</translation>
    </message>
    <message>
        <source>Looking for images and videos…</source>
        <translation>이미지와 동영상을 찾는 중…</translation>
    </message>
    <message>
        <source>Nothing is staged yet</source>
        <translation>아직 배치가 없습니다</translation>
    </message>
    <message>
        <source>Nothing to process.</source>
        <translation>처리할 파일이 없습니다.</translation>
    </message>
    <message>
        <source>Open a Workflow file…</source>
        <translation>Workflow 파일 열기…</translation>
    </message>
    <message numerus="yes">
        <source>Reading %Ln file(s)…</source>
        <translation>
            <numerusform>파일 %Ln개를 읽는 중…</numerusform>
        </translation>
    </message>
    <message>
        <source>Show the Workflow&apos;s steps</source>
        <translation>Workflow의 스텝 보기</translation>
    </message>
    <message>
        <source>Workflow</source>
        <translation>Workflow</translation>
    </message>
    <message>
        <source>Workflows (*.json)</source>
        <translation>Workflow (*.json)</translation>
    </message>
    <message>
        <source>You can also drop it on the window.</source>
        <translation>창에 끌어다 놓아도 됩니다.</translation>
    </message>
    <message>
        <source>“%1”, with what you drew and set for it.</source>
        <translation>“%1”에 그리거나 설정한 내용이 남아 있습니다.</translation>
    </message>
</context>
<context>
    <name>framemill::ui::StagingPage</name>
    <message>
        <source>A batch of images or videos expires after 7 days unless you keep it. Your own files are never deleted, and results stay until you delete them.</source>
        <translation>보관하지 않은 이미지·동영상 배치는 7일 후 만료됩니다. 사용자의 원본 파일은 삭제되지 않으며, 결과는 직접 삭제할 때까지 남아 있습니다.</translation>
    </message>
    <message>
        <source>Add a folder to use it for several jobs. Its files are linked, not copied.</source>
        <translation>폴더를 추가하면 여러 작업에서 사용할 수 있습니다. 파일은 복사하지 않고 링크합니다.</translation>
    </message>
    <message>
        <source>Add folder…</source>
        <translation>폴더 추가…</translation>
    </message>
    <message>
        <source>Adding %1…</source>
        <translation>%1 추가 중…</translation>
    </message>
    <message>
        <source>Batches</source>
        <translation>배치</translation>
    </message>
    <message>
        <source>Choose a folder of images or videos</source>
        <translation>이미지 또는 동영상 폴더 선택</translation>
    </message>
    <message>
        <source>Data Staging</source>
        <translation>Data Staging</translation>
    </message>
    <message>
        <source>Delete</source>
        <translation>삭제</translation>
    </message>
    <message>
        <source>Delete the batch “%1”?</source>
        <translation>“%1” 배치를 삭제할까요?</translation>
    </message>
    <message>
        <source>Delete…</source>
        <translation>삭제…</translation>
    </message>
    <message>
        <source>Export the batch to</source>
        <translation>배치를 내보낼 폴더 선택</translation>
    </message>
    <message>
        <source>Exported to %1</source>
        <translation>%1에 내보냈습니다</translation>
    </message>
    <message>
        <source>Exporting to %1…</source>
        <translation>%1에 내보내는 중…</translation>
    </message>
    <message>
        <source>Export…</source>
        <translation>내보내기…</translation>
    </message>
    <message>
        <source>Files that were downloaded are deleted with it. Your own files stay.</source>
        <translation>다운로드한 파일은 함께 삭제됩니다. 사용자의 원본 파일은 그대로 남습니다.</translation>
    </message>
    <message>
        <source>Keep</source>
        <translation>보관</translation>
    </message>
    <message>
        <source>Let expire</source>
        <translation>보관 해제</translation>
    </message>
    <message>
        <source>New Batch Job</source>
        <translation>새 배치 작업</translation>
    </message>
    <message>
        <source>Results in Framemill&apos;s data folder are deleted with it. Those in a folder of your own stay.</source>
        <translation>Framemill 데이터 폴더에 있는 결과는 함께 삭제됩니다. 사용자 폴더에 있는 결과는 그대로 남습니다.</translation>
    </message>
    <message>
        <source>Results never expire.</source>
        <translation>결과는 만료되지 않습니다.</translation>
    </message>
    <message>
        <source>Select a batch first.</source>
        <translation>먼저 배치를 선택하세요.</translation>
    </message>
    <message>
        <source>The batch could not be changed</source>
        <translation>배치를 변경하지 못했습니다</translation>
    </message>
    <message>
        <source>The batch could not be deleted</source>
        <translation>배치를 삭제하지 못했습니다</translation>
    </message>
    <message>
        <source>The batch could not be exported</source>
        <translation>배치를 내보내지 못했습니다</translation>
    </message>
    <message>
        <source>The batches cannot be read</source>
        <translation>배치 목록을 읽을 수 없습니다</translation>
    </message>
    <message>
        <source>The folder could not be added</source>
        <translation>폴더를 추가하지 못했습니다</translation>
    </message>
    <message>
        <source>This batch holds no images or videos.</source>
        <translation>이 배치에는 이미지나 동영상이 없습니다.</translation>
    </message>
</context>
<context>
    <name>framemill::ui::StopNotice</name>
    <message>
        <source>Choose an empty folder on another disk</source>
        <translation>다른 디스크의 빈 폴더 선택</translation>
    </message>
    <message>
        <source>Choose another folder…</source>
        <translation>다른 폴더 선택…</translation>
    </message>
    <message>
        <source>Locate…</source>
        <translation>위치 지정…</translation>
    </message>
    <message>
        <source>Nothing is at %1. Plug its disk in, or show where it is now.</source>
        <translation>%1 경로에 아무것도 없습니다. 디스크를 연결하거나 현재 위치를 지정하세요.</translation>
    </message>
    <message>
        <source>ONNX models (*.onnx)</source>
        <translation>ONNX 모델 (*.onnx)</translation>
    </message>
    <message>
        <source>Pass over failed images</source>
        <translation>실패한 이미지 건너뛰기</translation>
    </message>
    <message>
        <source>Restart on the CPU</source>
        <translation>CPU로 다시 시작</translation>
    </message>
    <message>
        <source>Restart with 1 worker</source>
        <translation>worker 1개로 다시 시작</translation>
    </message>
    <message>
        <source>Restart with a timeout of %1</source>
        <translation>타임아웃 %1 설정 후 다시 시작</translation>
    </message>
    <message>
        <source>Restart without a timeout</source>
        <translation>타임아웃 없이 다시 시작</translation>
    </message>
    <message>
        <source>Show step</source>
        <translation>스텝 보기</translation>
    </message>
    <message>
        <source>Show where its file is now. It must be the model that the job began with.</source>
        <translation>모델 파일의 현재 위치를 지정하세요. 작업을 시작할 때 사용한 모델이어야 합니다.</translation>
    </message>
    <message>
        <source>The Workflow is refused</source>
        <translation>실행할 수 없는 Workflow입니다</translation>
    </message>
    <message>
        <source>The job&apos;s data is missing</source>
        <translation>작업의 데이터를 찾을 수 없습니다</translation>
    </message>
    <message>
        <source>The job&apos;s results are missing</source>
        <translation>작업의 결과를 찾을 수 없습니다</translation>
    </message>
    <message>
        <source>The model “%1” is missing</source>
        <translation>“%1” 모델을 찾을 수 없습니다</translation>
    </message>
    <message>
        <source>Where are the job&apos;s results now?</source>
        <translation>작업 결과의 현재 위치 선택</translation>
    </message>
    <message>
        <source>Where is the job&apos;s data now?</source>
        <translation>작업 데이터의 현재 위치 선택</translation>
    </message>
    <message>
        <source>Where is the model “%1” now?</source>
        <translation>“%1” 모델의 현재 위치 선택</translation>
    </message>
</context>
<context>
    <name>framemill::ui::SummaryView</name>
    <message>
        <source>%1 per %2</source>
        <translation>%2 간격의 %1 수</translation>
    </message>
    <message>
        <source>Check a sample</source>
        <translation>샘플 확인</translation>
    </message>
    <message>
        <source>Set up counting</source>
        <translation>집계 설정</translation>
    </message>
    <message>
        <source>The Workflow&apos;s outputs hold no detections or classes to count.</source>
        <translation>Workflow 출력에 집계할 탐지 결과나 클래스가 없습니다.</translation>
    </message>
    <message>
        <source>The job gave warnings. Its log has them all.</source>
        <translation>작업 중에 경고가 있었습니다. 전체 내용은 로그에 있습니다.</translation>
    </message>
    <message>
        <source>The objects cannot be counted</source>
        <translation>객체를 집계할 수 없습니다</translation>
    </message>
    <message>
        <source>Video</source>
        <translation>동영상</translation>
    </message>
</context>
<context>
    <name>framemill::ui::ThroughputPlot</name>
    <message>
        <source>Lately %1 a second, at most %2</source>
        <translation>최근 초당 %1, 최대 %2</translation>
    </message>
    <message>
        <source>The plot begins after a few seconds of work.</source>
        <translation>작업이 몇 초 진행되면 그래프가 표시됩니다.</translation>
    </message>
</context>
<context>
    <name>framemill::ui::ThumbnailGrid</name>
    <message numerus="yes">
        <source>%Ln classification(s)</source>
        <translation>
            <numerusform>분류 %Ln개</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln detection(s)</source>
        <translation>
            <numerusform>탐지 %Ln개</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln frame(s)</source>
        <translation>
            <numerusform>%Ln프레임</numerusform>
        </translation>
    </message>
    <message>
        <source>Cannot be read</source>
        <translation>읽을 수 없음</translation>
    </message>
    <message>
        <source>File not found</source>
        <translation>파일 없음</translation>
    </message>
    <message>
        <source>Images and videos</source>
        <translation>이미지와 동영상</translation>
    </message>
</context>
<context>
    <name>framemill::ui::TimeChart</name>
    <message>
        <source>Counts over time</source>
        <translation>시간별 집계</translation>
    </message>
</context>
<context>
    <name>framemill::ui::TrackView</name>
    <message>
        <source>Line %1</source>
        <translation>선 %1</translation>
    </message>
    <message>
        <source>Loading…</source>
        <translation>불러오는 중…</translation>
    </message>
    <message>
        <source>Tracks, lines and zones</source>
        <translation>궤적, 선, 구역</translation>
    </message>
    <message>
        <source>Zone %1</source>
        <translation>구역 %1</translation>
    </message>
</context>
<context>
    <name>framemill::ui::Units</name>
    <message>
        <source>%1 h</source>
        <translation>%1시간</translation>
    </message>
    <message>
        <source>%1 h %2 min</source>
        <translation>%1시간 %2분</translation>
    </message>
    <message>
        <source>%1 min</source>
        <translation>%1분</translation>
    </message>
    <message>
        <source>%1 s</source>
        <translation>%1초</translation>
    </message>
</context>
<context>
    <name>framemill::ui::VerdictPanel</name>
    <message>
        <source>%1 of %2 pictures checked</source>
        <translation>사진 %2장 중 %1장 확인</translation>
    </message>
    <message numerus="yes">
        <source>%Ln selected</source>
        <translation>
            <numerusform>%Ln개 선택됨</numerusform>
        </translation>
    </message>
    <message>
        <source>Another class…</source>
        <translation>다른 클래스…</translation>
    </message>
    <message>
        <source>It is really a</source>
        <translation>실제 클래스</translation>
    </message>
    <message>
        <source>Nothing is missing</source>
        <translation>빠진 것 없음</translation>
    </message>
    <message>
        <source>Right</source>
        <translation>맞음</translation>
    </message>
    <message>
        <source>See in its picture</source>
        <translation>사진에서 보기</translation>
    </message>
    <message>
        <source>Select something first.</source>
        <translation>먼저 항목을 선택하세요.</translation>
    </message>
    <message>
        <source>The right class</source>
        <translation>올바른 클래스</translation>
    </message>
    <message>
        <source>There is nothing to undo.</source>
        <translation>실행 취소할 내용이 없습니다.</translation>
    </message>
    <message>
        <source>Unchecked</source>
        <translation>미확인</translation>
    </message>
    <message>
        <source>Undo</source>
        <translation>실행 취소</translation>
    </message>
    <message>
        <source>Wrong</source>
        <translation>틀림</translation>
    </message>
</context>
<context>
    <name>framemill::ui::VideoControls</name>
    <message>
        <source>Frame %1</source>
        <translation>프레임 %1</translation>
    </message>
    <message>
        <source>Pause</source>
        <translation>일시 정지</translation>
    </message>
    <message>
        <source>Play</source>
        <translation>재생</translation>
    </message>
    <message>
        <source>Processed frame</source>
        <translation>처리된 프레임</translation>
    </message>
    <message numerus="yes">
        <source>Up to %Ln detection(s) in a frame.</source>
        <translation>
            <numerusform>프레임당 탐지는 최대 %Ln개입니다.</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>framemill::ui::Viewer</name>
    <message>
        <source>%1 was moved or deleted. What the job found in it is unharmed.</source>
        <translation>%1 파일이 이동되었거나 삭제되었습니다. 작업이 찾은 결과에는 이상이 없습니다.</translation>
    </message>
    <message>
        <source>%1 × %2 px</source>
        <translation>%1 × %2 px</translation>
    </message>
    <message numerus="yes">
        <source>%Ln detection(s)</source>
        <translation>
            <numerusform>탐지 %Ln개</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln slice(s)</source>
        <translation>
            <numerusform>슬라이스 %Ln개</numerusform>
        </translation>
    </message>
    <message>
        <source>Fit</source>
        <translation>화면에 맞춤</translation>
    </message>
    <message>
        <source>Loading…</source>
        <translation>불러오는 중…</translation>
    </message>
    <message>
        <source>Next file</source>
        <translation>다음 파일</translation>
    </message>
    <message>
        <source>No file comes after this one.</source>
        <translation>마지막 파일입니다.</translation>
    </message>
    <message>
        <source>No file comes before this one.</source>
        <translation>첫 번째 파일입니다.</translation>
    </message>
    <message>
        <source>Original</source>
        <translation>원본</translation>
    </message>
    <message>
        <source>Picture</source>
        <translation>이미지</translation>
    </message>
    <message>
        <source>Picture to show</source>
        <translation>표시할 이미지</translation>
    </message>
    <message>
        <source>Previous file</source>
        <translation>이전 파일</translation>
    </message>
    <message>
        <source>Show the saved video</source>
        <translation>저장된 동영상 보기</translation>
    </message>
    <message>
        <source>The boxes cannot be drawn</source>
        <translation>박스를 그릴 수 없습니다</translation>
    </message>
    <message>
        <source>The file is no longer there</source>
        <translation>파일을 찾을 수 없습니다</translation>
    </message>
    <message>
        <source>The picture cannot be read</source>
        <translation>이미지를 읽을 수 없습니다</translation>
    </message>
    <message>
        <source>This result cannot be read</source>
        <translation>이 결과를 읽을 수 없습니다</translation>
    </message>
    <message>
        <source>Zoom in</source>
        <translation>확대</translation>
    </message>
    <message>
        <source>Zoom out</source>
        <translation>축소</translation>
    </message>
</context>
<context>
    <name>framemill::ui::Welcome</name>
    <message>
        <source>%1 of memory</source>
        <translation>메모리 %1</translation>
    </message>
    <message numerus="yes">
        <source>%Ln core(s)</source>
        <translation>
            <numerusform>코어 %Ln개</numerusform>
        </translation>
    </message>
    <message>
        <source>Drop a folder of images or videos here</source>
        <translation>이미지 또는 동영상 폴더를 여기에 끌어다 놓으세요</translation>
    </message>
    <message>
        <source>No NVIDIA GPU, so jobs run on the CPU</source>
        <translation>NVIDIA GPU가 없어 CPU로 작업 실행</translation>
    </message>
    <message>
        <source>The example finds vehicles in aerial pictures with a demonstration model. It needs no download.</source>
        <translation>예제는 시연용 모델로 항공 사진에서 차량을 찾습니다. 다운로드는 필요하지 않습니다.</translation>
    </message>
    <message>
        <source>You see what the job will cost before it starts. Your files stay on this computer.</source>
        <translation>작업에 드는 시간과 메모리를 시작 전에 확인할 수 있습니다. 파일은 이 컴퓨터를 벗어나지 않습니다.</translation>
    </message>
</context>
<context>
    <name>framemill::ui::WorkflowEditor</name>
    <message numerus="yes">
        <source>%Ln problem(s)</source>
        <translation>
            <numerusform>문제 %Ln개</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln warning(s)</source>
        <translation>
            <numerusform>경고 %Ln개</numerusform>
        </translation>
    </message>
    <message>
        <source>Add step</source>
        <translation>스텝 추가</translation>
    </message>
    <message>
        <source>Add the step once the model has arrived, or cancel that.</source>
        <translation>모델 준비가 끝난 뒤에 스텝을 추가하거나 준비를 취소하세요.</translation>
    </message>
    <message>
        <source>Checking…</source>
        <translation>확인 중…</translation>
    </message>
    <message>
        <source>Fix the JSON first.</source>
        <translation>먼저 JSON을 수정하세요.</translation>
    </message>
    <message>
        <source>Graph</source>
        <translation>그래프</translation>
    </message>
    <message>
        <source>Locate the model “%1”</source>
        <translation>“%1” 모델의 위치 지정</translation>
    </message>
    <message numerus="yes">
        <source>Needs %Ln model(s)</source>
        <translation>
            <numerusform>모델 %Ln개 필요</numerusform>
        </translation>
    </message>
    <message>
        <source>No outputs yet</source>
        <translation>아직 출력 없음</translation>
    </message>
    <message>
        <source>Ready to run</source>
        <translation>실행 준비 완료</translation>
    </message>
    <message>
        <source>Redo</source>
        <translation>다시 실행</translation>
    </message>
    <message>
        <source>Remove</source>
        <translation>제거</translation>
    </message>
    <message>
        <source>Show the JSON</source>
        <translation>JSON 보기</translation>
    </message>
    <message>
        <source>There is no graph while the JSON has an error.</source>
        <translation>JSON에 오류가 있으면 그래프를 표시할 수 없습니다.</translation>
    </message>
    <message>
        <source>There is nothing to redo.</source>
        <translation>다시 실행할 항목이 없습니다.</translation>
    </message>
    <message>
        <source>There is nothing to undo.</source>
        <translation>실행 취소할 항목이 없습니다.</translation>
    </message>
    <message>
        <source>This Workflow is too large to draw. You can edit it as JSON.</source>
        <translation>Workflow가 너무 커서 그래프로 표시할 수 없습니다. JSON으로는 편집할 수 있습니다.</translation>
    </message>
    <message>
        <source>Undo</source>
        <translation>실행 취소</translation>
    </message>
    <message>
        <source>View</source>
        <translation>보기</translation>
    </message>
    <message>
        <source>“%1” cannot feed “%2”: nothing that it gives fits, or it runs later.</source>
        <translation>“%1”에서 “%2” 쪽으로 연결할 수 없습니다. 맞는 출력이 없거나 실행 순서가 더 늦습니다.</translation>
    </message>
</context>
<context>
    <name>framemill::ui::WorkflowShelf</name>
    <message>
        <source>%1 (my copy)</source>
        <translation>%1 (내 사본)</translation>
    </message>
    <message>
        <source>My Workflows</source>
        <translation>내 Workflow</translation>
    </message>
    <message>
        <source>Not saved yet</source>
        <translation>저장 안 됨</translation>
    </message>
</context>
<context>
    <name>framemill::ui::WorkflowsPage</name>
    <message>
        <source>%1 (my copy)</source>
        <translation>%1 (내 사본)</translation>
    </message>
    <message>
        <source>A template cannot be deleted.</source>
        <translation>템플릿은 삭제할 수 없습니다.</translation>
    </message>
    <message>
        <source>Back to the job</source>
        <translation>작업으로 돌아가기</translation>
    </message>
    <message>
        <source>Delete</source>
        <translation>삭제</translation>
    </message>
    <message>
        <source>Delete the Workflow “%1”?</source>
        <translation>“%1” Workflow를 삭제할까요?</translation>
    </message>
    <message>
        <source>Delete…</source>
        <translation>삭제…</translation>
    </message>
    <message>
        <source>Discard</source>
        <translation>저장 안 함</translation>
    </message>
    <message>
        <source>Discard changes</source>
        <translation>변경 사항 버리기</translation>
    </message>
    <message>
        <source>Duplicate</source>
        <translation>복제</translation>
    </message>
    <message>
        <source>Empty Workflow</source>
        <translation>빈 Workflow</translation>
    </message>
    <message>
        <source>Export as JSON…</source>
        <translation>JSON으로 내보내기…</translation>
    </message>
    <message>
        <source>Export the Workflow</source>
        <translation>Workflow 내보내기</translation>
    </message>
    <message>
        <source>Exported to %1.</source>
        <translation>%1에 내보냈습니다.</translation>
    </message>
    <message>
        <source>Fix the JSON first.</source>
        <translation>먼저 JSON을 수정하세요.</translation>
    </message>
    <message>
        <source>Import a JSON file…</source>
        <translation>JSON 파일 가져오기…</translation>
    </message>
    <message>
        <source>Import a Workflow</source>
        <translation>Workflow 가져오기</translation>
    </message>
    <message>
        <source>Import or create</source>
        <translation>가져오기 또는 만들기</translation>
    </message>
    <message>
        <source>In Roboflow, open the Workflow&apos;s JSON editor and copy all of it.</source>
        <translation>Roboflow에서 Workflow의 JSON 편집기를 열고 내용 전체를 복사하세요.</translation>
    </message>
    <message>
        <source>It is being saved.</source>
        <translation>저장하고 있습니다.</translation>
    </message>
    <message>
        <source>Jobs that were made from it keep their own copies.</source>
        <translation>이 Workflow로 만든 작업에는 각자의 사본이 남습니다.</translation>
    </message>
    <message>
        <source>More</source>
        <translation>더 보기</translation>
    </message>
    <message>
        <source>New Batch Job</source>
        <translation>새 배치 작업</translation>
    </message>
    <message>
        <source>Nothing has changed.</source>
        <translation>변경 사항이 없습니다.</translation>
    </message>
    <message>
        <source>Paste JSON from Roboflow</source>
        <translation>Roboflow의 JSON 붙여넣기</translation>
    </message>
    <message>
        <source>Pasted Workflow</source>
        <translation>붙여넣은 Workflow</translation>
    </message>
    <message>
        <source>Save</source>
        <translation>저장</translation>
    </message>
    <message>
        <source>Save a copy</source>
        <translation>사본 저장</translation>
    </message>
    <message>
        <source>Save and create a job</source>
        <translation>저장 후 작업 만들기</translation>
    </message>
    <message numerus="yes">
        <source>Save the changes to %Ln Workflow(s)?</source>
        <translation>
            <numerusform>Workflow %Ln개의 변경 사항을 저장할까요?</numerusform>
        </translation>
    </message>
    <message>
        <source>Saved as “%1”</source>
        <translation>“%1” 이름으로 저장했습니다</translation>
    </message>
    <message>
        <source>Something else has changed “%1” since you opened it. Both versions are kept.</source>
        <translation>“%1” 파일이 연 뒤에 다른 곳에서 변경되었습니다. 두 버전을 모두 보관합니다.</translation>
    </message>
    <message>
        <source>The Workflow could not be deleted</source>
        <translation>Workflow를 삭제하지 못했습니다</translation>
    </message>
    <message>
        <source>The Workflow could not be exported</source>
        <translation>Workflow를 내보내지 못했습니다</translation>
    </message>
    <message>
        <source>The Workflow could not be saved</source>
        <translation>Workflow를 저장하지 못했습니다</translation>
    </message>
    <message>
        <source>This file is too large to be a Workflow. Choose the JSON from Roboflow&apos;s editor.</source>
        <translation>Workflow로 보기에는 파일이 너무 큽니다. Roboflow 편집기에서 받은 JSON을 선택하세요.</translation>
    </message>
    <message>
        <source>This is not a Workflow</source>
        <translation>Workflow가 아닙니다</translation>
    </message>
    <message>
        <source>Untitled</source>
        <translation>제목 없음</translation>
    </message>
    <message>
        <source>Workflows</source>
        <translation>Workflow</translation>
    </message>
    <message>
        <source>Workflows (*.json)</source>
        <translation>Workflow (*.json)</translation>
    </message>
    <message>
        <source>Your Workflows could not be listed</source>
        <translation>Workflow 목록을 읽지 못했습니다</translation>
    </message>
</context>
<context>
    <name>option</name>
    <message>
        <source>Auto</source>
        <translation>자동</translation>
    </message>
    <message>
        <source>Bands of TIFFs</source>
        <translation>TIFF 밴드</translation>
    </message>
    <message>
        <source>By default, the job uses the GPU if there is a usable one.</source>
        <translation>따로 선택하지 않으면 사용할 수 있는 GPU가 있을 때 GPU를 사용합니다.</translation>
    </message>
    <message>
        <source>Format</source>
        <translation>형식</translation>
    </message>
    <message>
        <source>Format of saved images</source>
        <translation>저장할 이미지의 형식</translation>
    </message>
    <message>
        <source>Frame rate of raw streams</source>
        <translation>원시 스트림의 프레임 속도</translation>
    </message>
    <message>
        <source>GPUs</source>
        <translation>사용할 GPU</translation>
    </message>
    <message>
        <source>Images in a chunk</source>
        <translation>청크당 이미지 수</translation>
    </message>
    <message>
        <source>Images in a shard</source>
        <translation>샤드당 이미지 수</translation>
    </message>
    <message>
        <source>Inputs from sidecars</source>
        <translation>사이드카 입력</translation>
    </message>
    <message>
        <source>Job name</source>
        <translation>작업 이름</translation>
    </message>
    <message>
        <source>Let steps use the network</source>
        <translation>스텝의 네트워크 사용 허용</translation>
    </message>
    <message>
        <source>Machine type</source>
        <translation>머신 유형</translation>
    </message>
    <message>
        <source>Machines at once</source>
        <translation>동시 머신 수</translation>
    </message>
    <message>
        <source>Memory limit</source>
        <translation>메모리 한도</translation>
    </message>
    <message>
        <source>Model files</source>
        <translation>모델 파일</translation>
    </message>
    <message>
        <source>Model folders</source>
        <translation>모델 폴더</translation>
    </message>
    <message>
        <source>More workers are faster, and take more memory.</source>
        <translation>worker가 많을수록 빠르지만 메모리를 더 사용합니다.</translation>
    </message>
    <message>
        <source>No limit</source>
        <translation>제한 없음</translation>
    </message>
    <message>
        <source>Off</source>
        <translation>끔</translation>
    </message>
    <message>
        <source>Outputs to save</source>
        <translation>저장할 출력</translation>
    </message>
    <message>
        <source>Run its Python code</source>
        <translation>Python 코드 실행</translation>
    </message>
    <message>
        <source>Run on</source>
        <translation>실행 위치</translation>
    </message>
    <message>
        <source>Save image outputs</source>
        <translation>이미지 출력 저장</translation>
    </message>
    <message>
        <source>Save video</source>
        <translation>동영상 저장</translation>
    </message>
    <message>
        <source>Share of images that may fail</source>
        <translation>허용할 이미지 실패 비율</translation>
    </message>
    <message>
        <source>Slurm cluster</source>
        <translation>Slurm 클러스터</translation>
    </message>
    <message>
        <source>Slurm options</source>
        <translation>Slurm 옵션</translation>
    </message>
    <message>
        <source>Stop after this much machine time, summed over all machines.</source>
        <translation>모든 머신의 사용 시간을 합해 이 시간이 지나면 멈춥니다.</translation>
    </message>
    <message>
        <source>The bands to take as red, green and blue, such as 4,3,2, or one as grey.</source>
        <translation>빨강, 초록, 파랑으로 사용할 밴드(예: 4,3,2) 또는 회색조로 사용할 밴드 하나입니다.</translation>
    </message>
    <message>
        <source>The most frames to take from each second of video.</source>
        <translation>동영상 1초당 사용할 최대 프레임 수입니다.</translation>
    </message>
    <message>
        <source>This computer</source>
        <translation>이 컴퓨터</translation>
    </message>
    <message>
        <source>Unknown</source>
        <translation>알 수 없음</translation>
    </message>
</context>
<context>
    <name>report</name>
    <message>
        <source>%1 by class</source>
        <translation>클래스별 %1</translation>
    </message>
    <message>
        <source>%1 by day</source>
        <translation>날짜별 %1</translation>
    </message>
    <message>
        <source>%1 by interval</source>
        <translation>시간대별 %1</translation>
    </message>
    <message>
        <source>%1 by site</source>
        <translation>지점별 %1</translation>
    </message>
    <message>
        <source>%1 by site and day</source>
        <translation>지점·날짜별 %1</translation>
    </message>
    <message>
        <source>%1 clock(s) matched no file, and went unused: %2.</source>
        <translation>시계 설정 %1개는 해당하는 파일이 없어 사용되지 않았습니다: %2.</translation>
    </message>
    <message>
        <source>%1 correction(s) of files that have changed or have no rows went unused.</source>
        <translation>바뀌었거나 결과가 없는 파일의 수정 %1건은 적용하지 않았습니다.</translation>
    </message>
    <message>
        <source>%1 counts as %2</source>
        <translation>%1 → %2</translation>
    </message>
    <message>
        <source>%1 damaged row(s) could not be counted.</source>
        <translation>손상된 결과 %1개는 집계하지 못했습니다.</translation>
    </message>
    <message>
        <source>%1 days</source>
        <translation>%1일</translation>
    </message>
    <message>
        <source>%1 file(s) had more objects than could be listed, so there may be more: %2. Use smaller slices, or raise max_detections if that was the limit.</source>
        <translation>파일 %1개에 나열할 수 있는 수보다 많은 객체가 있어 실제로는 더 많을 수 있습니다: %2. 더 작은 슬라이스를 사용하거나, max_detections에 도달했다면 그 값을 높이세요.</translation>
    </message>
    <message>
        <source>%1 in %2 pixels</source>
        <translation>%1 (%2 픽셀 기준)</translation>
    </message>
    <message>
        <source>%1 input(s) could not be read, so times and positions are missing. If the files have moved, say where with --input.</source>
        <translation>파일 %1개를 읽을 수 없어 시각과 위치가 빠져 있습니다. 파일을 옮겼다면 --input으로 위치를 지정하세요.</translation>
    </message>
    <message>
        <source>%1 input(s) could not be seen properly, being cut off, blank or skipped, so more may be there.</source>
        <translation>파일 %1개는 잘렸거나 화면이 검거나 희거나 건너뛰어 제대로 보지 못했으므로 객체가 더 있을 수 있습니다.</translation>
    </message>
    <message>
        <source>%1 line(s) or zone(s) cannot be counted in full, since the job kept only the objects inside its own zone. Run it again with the tracker&apos;s detections as the output all_tracks, as the template time-in-zone has them.</source>
        <translation>작업이 자체 구역 안의 객체만 남겼기 때문에 선 또는 구역 %1개는 모두 셀 수 없습니다. time-in-zone 템플릿처럼 트래커의 탐지 결과를 all_tracks 출력으로 추가하고 다시 실행하세요.</translation>
    </message>
    <message>
        <source>%1 map(s) cover the same ground and may be different surveys or bands, so an object counts in each: %2. Put each survey in a folder of its own, or give the mosaics of one flight the same date in their names.</source>
        <translation>지도 %1개가 같은 지역을 덮고 있으며 날짜나 밴드가 다를 수 있어 객체를 지도마다 셉니다: %2. 조사마다 폴더를 따로 만들거나, 같은 비행의 모자이크에는 이름에 같은 날짜를 넣으세요.</translation>
    </message>
    <message>
        <source>%1 object(s) in overlapping maps counted once, since these are taken for one survey: %2. To count maps apart, put them in folders of their own.</source>
        <translation>겹치는 지도를 한 번의 조사로 보고 객체 %1개를 한 번씩만 셌습니다: %2. 지도를 따로 세려면 각각 다른 폴더에 넣으세요.</translation>
    </message>
    <message>
        <source>%1 object(s) near %2 (latitude, longitude). Half of the positions are known to %3 m or better. Outlines show what the pictures cover.</source>
        <translation>위도·경도 %2 부근의 객체 %1개입니다. 절반은 위치 오차가 %3 m 이하입니다. 윤곽선은 사진에 담긴 범위입니다.</translation>
    </message>
    <message>
        <source>%1 object(s) without a position went uncounted, since an area of interest is set.</source>
        <translation>관심 영역이 설정되어 있어 위치가 없는 객체 %1개는 집계하지 않았습니다.</translation>
    </message>
    <message>
        <source>%1 on %2</source>
        <translation>%1, %2에서 실행</translation>
    </message>
    <message>
        <source>%1 other(s)</source>
        <translation>기타 %1개</translation>
    </message>
    <message>
        <source>%1 per %2</source>
        <translation>%2 간격의 %1 수</translation>
    </message>
    <message>
        <source>%1 to %2</source>
        <translation>%1 ~ %2</translation>
    </message>
    <message>
        <source>%1, at least</source>
        <translation>%1 (최소)</translation>
    </message>
    <message>
        <source>%1, at most</source>
        <translation>%1 (최대)</translation>
    </message>
    <message>
        <source>%1, for %2</source>
        <translation>%1, %2에 적용</translation>
    </message>
    <message>
        <source>%1, uncertain</source>
        <translation>%1 (불확실)</translation>
    </message>
    <message>
        <source>%1, with up to 150 of its tracks.</source>
        <translation>%1. 궤적은 150개까지 표시합니다.</translation>
    </message>
    <message>
        <source>10 seconds</source>
        <translation>10초</translation>
    </message>
    <message>
        <source>15 minutes</source>
        <translation>15분</translation>
    </message>
    <message>
        <source>5 minutes</source>
        <translation>5분</translation>
    </message>
    <message>
        <source>85% under km/h</source>
        <translation>85백분위 km/h</translation>
    </message>
    <message>
        <source>85% were slower</source>
        <translation>85%가 이보다 느림</translation>
    </message>
    <message>
        <source>85th percentile, km/h</source>
        <translation>85백분위 속도, km/h</translation>
    </message>
    <message>
        <source>A pause of more than %1 min ends an event.</source>
        <translation>간격이 %1분을 넘으면 다른 이벤트로 봅니다.</translation>
    </message>
    <message>
        <source>All cameras</source>
        <translation>모든 카메라</translation>
    </message>
    <message>
        <source>An object counts in each picture that shows it</source>
        <translation>객체를 그것이 찍힌 사진마다 셉니다</translation>
    </message>
    <message>
        <source>Area of interest</source>
        <translation>관심 영역</translation>
    </message>
    <message>
        <source>Area, m²</source>
        <translation>면적, m²</translation>
    </message>
    <message>
        <source>At %1 site(s)</source>
        <translation>지점 %1곳의 합계</translation>
    </message>
    <message>
        <source>Between %1, whose distances are %2 m</source>
        <translation>네 점 %1 사이의 구간, 점 사이 거리 %2 m</translation>
    </message>
    <message>
        <source>By a random sample of %1, %2% of what was found is right (%3 to %4%).</source>
        <translation>무작위 샘플 %1개에 따르면 찾은 것 중 %2%가 맞습니다(%3~%4%).</translation>
    </message>
    <message>
        <source>Checked: %1 of %2 found object(s), and %3 of %4 picture(s).</source>
        <translation>찾은 객체 %2개 중 %1개, 사진 %4장 중 %3장을 확인했습니다.</translation>
    </message>
    <message>
        <source>Checks</source>
        <translation>확인</translation>
    </message>
    <message>
        <source>Class</source>
        <translation>클래스</translation>
    </message>
    <message>
        <source>Clock</source>
        <translation>시계</translation>
    </message>
    <message>
        <source>Could not be seen properly: %1.</source>
        <translation>제대로 보지 못했습니다: %1.</translation>
    </message>
    <message>
        <source>Crossings</source>
        <translation>통과 횟수</translation>
    </message>
    <message>
        <source>Crossings by interval</source>
        <translation>시간대별 통과 횟수</translation>
    </message>
    <message>
        <source>Crossings by line</source>
        <translation>선별 통과 횟수</translation>
    </message>
    <message>
        <source>Day</source>
        <translation>날짜</translation>
    </message>
    <message>
        <source>Days of effort</source>
        <translation>조사 일수</translation>
    </message>
    <message>
        <source>Each class of each visit counts once</source>
        <translation>방문마다 클래스별로 한 번</translation>
    </message>
    <message>
        <source>Each detection in a picture counts once</source>
        <translation>사진의 탐지마다 한 번</translation>
    </message>
    <message>
        <source>Each spot of ground counts once</source>
        <translation>지상의 같은 위치는 한 번</translation>
    </message>
    <message>
        <source>Each track counts once</source>
        <translation>궤적마다 한 번</translation>
    </message>
    <message>
        <source>Entries</source>
        <translation>진입 횟수</translation>
    </message>
    <message>
        <source>Entries by interval</source>
        <translation>시간대별 진입 횟수</translation>
    </message>
    <message>
        <source>Entries by zone</source>
        <translation>구역별 진입 횟수</translation>
    </message>
    <message>
        <source>Events</source>
        <translation>이벤트</translation>
    </message>
    <message>
        <source>Failed. %1</source>
        <translation>실패했습니다. %1</translation>
    </message>
    <message>
        <source>File</source>
        <translation>파일</translation>
    </message>
    <message>
        <source>Files</source>
        <translation>파일</translation>
    </message>
    <message>
        <source>Files with problems</source>
        <translation>문제가 있는 파일</translation>
    </message>
    <message>
        <source>Frame %1 failed. %2</source>
        <translation>%1번 프레임이 실패했습니다. %2</translation>
    </message>
    <message>
        <source>From and to</source>
        <translation>출발과 도착</translation>
    </message>
    <message>
        <source>From the videos&apos; names, or else their headers, unless a camera&apos;s clock was set.</source>
        <translation>동영상의 이름에서 읽습니다. 이름에 없으면 헤더에서 읽으며, 카메라 시계를 설정했다면 그 설정을 따릅니다.</translation>
    </message>
    <message>
        <source>Has more objects than could be listed. Use smaller slices, or raise max_detections if that was the limit.</source>
        <translation>나열할 수 있는 수보다 객체가 많습니다. 더 작은 슬라이스를 사용하거나, max_detections에 도달했다면 그 값을 높이세요.</translation>
    </message>
    <message>
        <source>Has moved or changed since the job, so its time and position may be missing.</source>
        <translation>작업 이후 옮겨졌거나 바뀌어 시각과 위치가 빠졌을 수 있습니다.</translation>
    </message>
    <message>
        <source>In %1 file(s) with the same contents as another, objects count again: %2. To count them once, remove the copies and run the job again with --overwrite, which keeps your corrections.</source>
        <translation>다른 파일과 내용이 같은 파일 %1개의 객체가 중복 집계됩니다: %2. 한 번만 세려면 사본을 지우고 --overwrite로 작업을 다시 실행하세요. 수정한 내용은 유지됩니다.</translation>
    </message>
    <message>
        <source>In %1 photo(s) from a moving camera, objects have no place on the ground, so one that several photos show counts in each: %2. To count it once, run the job on an orthomosaic of the photos.</source>
        <translation>움직이는 카메라로 찍은 사진 %1장에서 객체의 지상 위치를 알 수 없어, 여러 사진에 찍힌 객체를 사진마다 셉니다: %2. 한 번만 세려면 이 사진들로 만든 정사 모자이크로 작업을 실행하세요.</translation>
    </message>
    <message>
        <source>In %1 video(s) no track spans two frames, so none crosses a line. Add the tracker&apos;s detections to the Workflow&apos;s outputs.</source>
        <translation>동영상 %1개에는 두 프레임 이상 이어지는 궤적이 없어 선을 통과한 객체가 없습니다. 추적기의 탐지 결과를 Workflow 출력에 추가하세요.</translation>
    </message>
    <message>
        <source>In %1 video(s) nothing has a tracker id, so only the most that one frame shows is counted. To count each object that passes, use a Workflow with a tracker, such as count-crossings.</source>
        <translation>동영상 %1개에는 추적된 객체가 없어 한 프레임에 보이는 최대 수만 집계합니다. 지나가는 객체를 모두 세려면 count-crossings처럼 추적기가 있는 Workflow를 사용하세요.</translation>
    </message>
    <message>
        <source>Individuals</source>
        <translation>개체</translation>
    </message>
    <message>
        <source>Input</source>
        <translation>입력</translation>
    </message>
    <message>
        <source>Interval from</source>
        <translation>시작 시각</translation>
    </message>
    <message>
        <source>Into %1 zone(s)</source>
        <translation>구역 %1개 기준</translation>
    </message>
    <message>
        <source>Line</source>
        <translation>선</translation>
    </message>
    <message>
        <source>Line and direction</source>
        <translation>선과 방향</translation>
    </message>
    <message>
        <source>Made by</source>
        <translation>만든 프로그램</translation>
    </message>
    <message>
        <source>Map</source>
        <translation>지도</translation>
    </message>
    <message>
        <source>Mean km/h</source>
        <translation>평균 km/h</translation>
    </message>
    <message>
        <source>Mean speed, km/h</source>
        <translation>평균 속도, km/h</translation>
    </message>
    <message>
        <source>Method</source>
        <translation>조사 방법</translation>
    </message>
    <message>
        <source>Model</source>
        <translation>모델</translation>
    </message>
    <message>
        <source>Movements</source>
        <translation>이동 경로</translation>
    </message>
    <message>
        <source>No line or zone is drawn for %1 video(s), so no crossing or entry is counted there: %2. Draw one for them too.</source>
        <translation>동영상 %1개에는 선이나 구역이 없어 통과나 진입을 집계하지 않습니다: %2. 이 동영상에도 그려 주세요.</translation>
    </message>
    <message>
        <source>No time</source>
        <translation>시각 없음</translation>
    </message>
    <message>
        <source>Not counted: %1 object(s) marked as wrong.</source>
        <translation>틀림으로 표시한 객체 %1개는 집계하지 않았습니다.</translation>
    </message>
    <message>
        <source>Not counted: %1 object(s) not known to lie in the area of interest.</source>
        <translation>관심 영역 안에 있다고 확인되지 않은 객체 %1개는 집계하지 않았습니다.</translation>
    </message>
    <message>
        <source>Not counted: %1 object(s) with a confidence below %2.</source>
        <translation>신뢰도가 %2 미만인 객체 %1개는 집계하지 않았습니다.</translation>
    </message>
    <message>
        <source>Not shown, for lack of a date: %1.</source>
        <translation>날짜가 없는 %1개는 표시하지 않았습니다.</translation>
    </message>
    <message>
        <source>Note</source>
        <translation>비고</translation>
    </message>
    <message>
        <source>Nothing was checked. These are the model&apos;s numbers, and how far they are off is unknown.</source>
        <translation>확인한 것이 없습니다. 모델이 낸 수치 그대로이며 오차는 알 수 없습니다.</translation>
    </message>
    <message>
        <source>Objects</source>
        <translation>객체</translation>
    </message>
    <message>
        <source>Of %1 line(s), in either direction</source>
        <translation>선 %1개, 양방향 합계</translation>
    </message>
    <message>
        <source>Of %1 track(s)</source>
        <translation>궤적 %1개 기준</translation>
    </message>
    <message>
        <source>Of the %1 object(s) with a position</source>
        <translation>위치가 있는 객체 %1개 기준</translation>
    </message>
    <message>
        <source>Of the most frequent classes, from sure to unsure, with the model&apos;s confidence.</source>
        <translation>많이 나온 클래스에서 확실한 것부터 불확실한 것까지 골랐습니다. 숫자는 모델의 신뢰도입니다.</translation>
    </message>
    <message>
        <source>Only these classes are counted: %1.</source>
        <translation>다음 클래스만 집계합니다: %1.</translation>
    </message>
    <message>
        <source>Options</source>
        <translation>옵션</translation>
    </message>
    <message>
        <source>Output counted</source>
        <translation>집계한 출력</translation>
    </message>
    <message>
        <source>Parameters</source>
        <translation>파라미터</translation>
    </message>
    <message>
        <source>Passages</source>
        <translation>통과 기록</translation>
    </message>
    <message>
        <source>Period</source>
        <translation>기간</translation>
    </message>
    <message>
        <source>Pictures</source>
        <translation>사진</translation>
    </message>
    <message>
        <source>Problem</source>
        <translation>문제</translation>
    </message>
    <message>
        <source>Sample pictures</source>
        <translation>예시 사진</translation>
    </message>
    <message>
        <source>Setting</source>
        <translation>설정</translation>
    </message>
    <message>
        <source>Site</source>
        <translation>지점</translation>
    </message>
    <message>
        <source>Some files have more objects than could be listed</source>
        <translation>일부 파일에는 나열된 것보다 객체가 더 많습니다</translation>
    </message>
    <message>
        <source>Speeds</source>
        <translation>속도</translation>
    </message>
    <message>
        <source>Summary</source>
        <translation>요약</translation>
    </message>
    <message>
        <source>That counts an object again in each picture that shows it.</source>
        <translation>이 수는 같은 객체를 그것이 찍힌 사진마다 다시 센 것입니다.</translation>
    </message>
    <message>
        <source>The bold baseline marks the times that have files.</source>
        <translation>굵은 기준선은 파일이 있는 시간대입니다.</translation>
    </message>
    <message>
        <source>The dashed one is the area of interest.</source>
        <translation>점선은 관심 영역입니다.</translation>
    </message>
    <message>
        <source>The job had %1 failure(s): see failures.jsonl. What failed has no rows.</source>
        <translation>작업에서 %1건이 실패했습니다(failures.jsonl 참고). 실패한 것은 집계하지 않습니다.</translation>
    </message>
    <message>
        <source>The job has inputs left. This is what it has done so far.</source>
        <translation>작업에 남은 파일이 있습니다. 지금까지 처리한 결과입니다.</translation>
    </message>
    <message>
        <source>The most that one frame of each video shows</source>
        <translation>동영상마다 한 프레임에 보인 최대 수</translation>
    </message>
    <message>
        <source>The output folder does not record it.</source>
        <translation>출력 폴더에 기록이 없습니다.</translation>
    </message>
    <message>
        <source>The random sample is too small to say how far the count is off.</source>
        <translation>무작위 샘플이 너무 작아 집계의 오차를 알 수 없습니다.</translation>
    </message>
    <message>
        <source>The sum of the events&apos; largest counts</source>
        <translation>이벤트별 최대 개체 수의 합</translation>
    </message>
    <message>
        <source>The times of %1 video(s) are shown as stored, and may be local time or UTC. Check one, and set the camera&apos;s clock if it is off.</source>
        <translation>동영상 %1개의 시각은 저장된 그대로 표시하며, 현지 시각일 수도 있고 UTC일 수도 있습니다. 하나를 확인해 보고 맞지 않으면 카메라 시계를 설정하세요.</translation>
    </message>
    <message>
        <source>The times of %1 video(s) are stored in UTC, and are shown in this computer&apos;s time zone. If the camera stood in another, set its clock.</source>
        <translation>동영상 %1개의 시각은 UTC로 저장되어 있어 이 컴퓨터의 시간대로 표시합니다. 카메라가 다른 시간대에 있었다면 카메라 시계를 설정하세요.</translation>
    </message>
    <message>
        <source>Times</source>
        <translation>시각</translation>
    </message>
    <message>
        <source>Too few pictures were checked to say how much was missed.</source>
        <translation>확인한 사진이 너무 적어 얼마나 놓쳤는지는 알 수 없습니다.</translation>
    </message>
    <message>
        <source>Top folder</source>
        <translation>최상위 폴더</translation>
    </message>
    <message>
        <source>Topic</source>
        <translation>항목</translation>
    </message>
    <message>
        <source>Total</source>
        <translation>합계</translation>
    </message>
    <message>
        <source>Videos</source>
        <translation>동영상</translation>
    </message>
    <message>
        <source>Where it was counted</source>
        <translation>집계 위치</translation>
    </message>
    <message>
        <source>With results</source>
        <translation>결과가 있는 파일</translation>
    </message>
    <message>
        <source>With what was missed, there are about %1 object(s) (95% interval: %2 to %3).</source>
        <translation>놓친 것을 포함하면 객체는 약 %1개입니다(95% 신뢰구간 %2~%3).</translation>
    </message>
    <message>
        <source>Zone</source>
        <translation>구역</translation>
    </message>
    <message>
        <source>and %1 more, which the workbook lists</source>
        <translation>그 밖의 %1개는 통합 문서에 있습니다</translation>
    </message>
    <message>
        <source>confirmed</source>
        <translation>확인됨</translation>
    </message>
    <message>
        <source>cut off</source>
        <translation>잘림</translation>
    </message>
    <message>
        <source>damaged</source>
        <translation>손상됨</translation>
    </message>
    <message>
        <source>day</source>
        <translation>1일</translation>
    </message>
    <message>
        <source>hour</source>
        <translation>1시간</translation>
    </message>
    <message>
        <source>minute</source>
        <translation>1분</translation>
    </message>
    <message>
        <source>nearly all black or white</source>
        <translation>거의 검거나 흰 화면</translation>
    </message>
    <message>
        <source>not checked</source>
        <translation>검사하지 않음</translation>
    </message>
    <message>
        <source>results.jsonl has been edited, so these may not be the job&apos;s numbers. Run the job again to have it restored.</source>
        <translation>results.jsonl 파일이 수정되어 이 숫자는 작업의 결과와 다를 수 있습니다. 작업을 다시 실행하면 파일이 복원됩니다.</translation>
    </message>
    <message>
        <source>sampled less than once a second</source>
        <translation>초당 1프레임 미만으로 샘플링함</translation>
    </message>
    <message>
        <source>second</source>
        <translation>1초</translation>
    </message>
    <message>
        <source>seen only on the first page</source>
        <translation>첫 페이지만 확인함</translation>
    </message>
    <message>
        <source>skipped by a step</source>
        <translation>스텝이 건너뜀</translation>
    </message>
    <message>
        <source>too crowded for the model to list everything</source>
        <translation>객체가 너무 많아 모델이 모두 나열하지 못함</translation>
    </message>
    <message>
        <source>week</source>
        <translation>1주</translation>
    </message>
</context>
</TS>
